"""A tally sheet to print, for pupils with real dice and a pencil."""

from collections.abc import Sequence

from nbgames.drawing.experiment.track import track_svg
from nbgames.drawing.markup import el, html_page
from nbgames.experiments.horse_race import RaceTrials
from nbgames.experiments.trials import Trials

_STYLE = (
    "@page{margin:12mm}"
    "body{margin:0;font:12pt system-ui,sans-serif;color:#000;background:#fff}"
    "section{break-inside:avoid;padding:3mm 0 6mm}"
    "section+section{border-top:1px dashed #666;padding-top:6mm}"
    "h1{font-size:16pt;margin:0}p{margin:2mm 0}"
    "header{display:flex;gap:8mm;align-items:baseline;justify-content:space-between}"
    "header span{flex:0 0 70mm;border-bottom:1px solid}"
    "table{width:100%;border-collapse:collapse}"
    "th,td{border:1px solid;padding:0 2mm;overflow-wrap:anywhere}"
    "thead th{height:7mm;background:#eee}tbody tr{height:var(--row)}"
    "th:nth-child(3){width:45%}"
    "svg{--nbg-line:#555;display:block;height:92mm;margin:2mm auto}"
)
_ROWS_ON_HALF_A_PAGE = 11


def tally_sheet(trials: Trials, title: str, labels: Sequence[str]) -> str:
    """A whole HTML page. A short sheet is on it twice, to be cut in half."""
    race = isinstance(trials, RaceTrials)
    twice = len(labels) <= _ROWS_ON_HALF_A_PAGE and not race
    height = min(14.0, (88 if twice else 110 if race else 215) / (len(labels) + 1))
    headings = (trials.label.capitalize(), "My prediction", "Tally", "Count")
    rows = (el("tr", el("th", label), [el("td")] * 3) for label in (*labels, "In all"))
    advice = f"Predict first. Then make one mark for each {trials.noun}, and count your marks."
    if race:
        advice = (
            "Roll two dice and add them. Cross off one square for the horse with that number. "
            "The first horse past the flag wins: make a mark for it in the table."
        )
    sheet = el(
        "section",
        el("header", el("h1", title), el("span", "Name:")),
        el("p", advice),
        track_svg([0] * len(labels)) if race else None,
        el(
            "table", el("thead", el("tr", (el("th", text) for text in headings))), el("tbody", rows)
        ),
        style=f"--row:{height:.1f}mm",
    )
    return html_page(title, _STYLE, [sheet] * (1 + twice))
