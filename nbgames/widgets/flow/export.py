"""A flow as one HTML page: every turn is drawn beforehand, so it needs no Python."""

import json
import re

from markupsafe import Markup

from nbgames.drawing.markup import el
from nbgames.widgets.base.panel import asset
from nbgames.widgets.flow.frames import Film

_MOST_FRAMES, _FEWEST_FRAMES = 300, 30
_SQUARES_DRAWN = 150_000  # In all the frames together.
_STYLE = ":root{color-scheme:light dark}body{margin:12px}.nbg-flow{margin:auto}"
_SCRIPT = """
const { pieces, frames } = JSON.parse(document.getElementById("film").textContent);
const root = document.querySelector(".nbgames");
const [slider, play, back, next] = root.querySelectorAll("[data-act]");
const last = frames.length - 1;
let timer = null;

function show(at) {
  const [turn, parts] = frames[at];
  slider.value = at;
  slider.setAttribute("aria-valuetext", `turn ${turn}`);
  back.setAttribute("aria-disabled", at === 0);
  next.setAttribute("aria-disabled", at === last);
  const opened = [...root.querySelectorAll("details")].map((each) => each.open);
  for (const [name, runs] of Object.entries(parts)) {
    const html = runs.map(([from, to]) => pieces.slice(from, to).join("")).join("");
    root.querySelector(`.nbg-part-${name}`).innerHTML = html;
  }
  root.querySelectorAll("details").forEach((each, n) => (each.open = opened[n]));
}
function go(at, playing = false) {
  clearTimeout(timer);
  show(Math.min(Math.max(at, 0), last));
  const goesOn = playing && at < last;
  timer = goesOn ? setTimeout(go, Math.max(700 - 60 * at, 110), at + 1, true) : null;
  play.textContent = goesOn ? "Pause" : "Play";
}
slider.oninput = () => go(slider.valueAsNumber);
back.onclick = () => go(slider.valueAsNumber - 1);
next.onclick = () => go(slider.valueAsNumber + 1);
play.onclick = () => (timer ? go(slider.valueAsNumber) : go(slider.valueAsNumber % last, true));
const dark = matchMedia("(prefers-color-scheme: dark)");
(dark.onchange = () => (root.dataset.theme = dark.matches ? "dark" : "light"))();
go(slider.valueAsNumber);
"""


def flow_page(film: Film, turn: int) -> str:
    """The page, which opens at this turn. A long flow shows its first ten turns, then only some."""
    most = min(max(_SQUARES_DRAWN // film.game.squares, _FEWEST_FRAMES), _MOST_FRAMES)
    stride = 1 + film.last // most
    turns = sorted({*range(min(10, film.last)), *range(0, film.last, stride), turn, film.last})
    pieces: dict[str, int] = {}
    frames = [
        (at, {name: _runs(part, pieces) for name, part in film.parts(at).items()}) for at in turns
    ]
    data = json.dumps({"pieces": list(pieces), "frames": frames}, separators=(",", ":"))
    parts = {
        "head": film.heading(),
        "controls": film.controls(turns.index(turn), len(turns) - 1),
        **film.parts(turn),
        "foot": el("p", film.note, class_="nbg-note"),
    }
    boxes = (
        el("div", part, class_=f"nbg-part-{name}", role="status" if name == "status" else None)
        for name, part in parts.items()
    )
    styles = "".join(asset(f"{name}.css") for name in ("base", "widths", "flow")) + _STYLE
    head = el(
        "head",
        el("meta", charset="utf-8"),
        el("meta", name="viewport", content="width=device-width,initial-scale=1"),
        el("title", "Snakes & Ladders: where might the piece be?"),
        el("style", Markup(styles)),
    )
    body = el(
        "body",
        el("main", el("div", boxes, class_="nbg-body"), class_="nbgames nbg-flow"),
        el("script", Markup(data.replace("</", "<\\/")), type="application/json", id="film"),
        el("script", Markup(_SCRIPT), type="module"),
    )
    return f"<!doctype html>\n{el('html', head, body, lang='en-GB')}\n"


def _runs(markup: str, pieces: dict[str, int]) -> list[list[int]]:
    """Markup as runs of numbered pieces, so that what frames share is stored only once."""
    runs: list[list[int]] = []
    for piece in re.split(r"(?=<[^/])", str(markup)):
        number = pieces.setdefault(piece, len(pieces))
        if runs and runs[-1][1] == number:
            runs[-1][1] += 1
        else:
            runs.append([number, number + 1])
    return runs
