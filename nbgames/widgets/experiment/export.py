"""An experiment's results as a page that needs no kernel and no network."""

from nbgames.drawing.charts.tables import html_table
from nbgames.drawing.markup import el, html_page
from nbgames.widgets.experiment import charts
from nbgames.widgets.experiment.model import ExperimentModel

_STYLE = """
body { max-width: 640px; margin: 24px auto; padding: 0 12px; font: 15px system-ui, sans-serif; }
svg { display: block; width: 100%; height: auto; margin: 16px 0; }
table { width: 100%; border-collapse: collapse; }
th, td { padding: 4px 10px; border-bottom: 1px solid #ccc; text-align: right; }
"""


def results_page(model: ExperimentModel) -> str:
    """A whole HTML file. The theory is in it only if it has been revealed."""
    source = "Real results" if model.source == "real" else "By computer"
    return html_page(
        model.title,
        _STYLE,
        el("h1", model.title),
        el("p", f"{source}: {model.many(model.record.total)}."),
        charts.histogram(model, 640, 280),
        charts.running(model, 640, 280),
        html_table(*charts.table(model)),
    )
