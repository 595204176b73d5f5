"""Which kept work belongs to which widget."""

from enum import IntEnum

from nbgames.files.kept.records import Place, Record
from nbgames.widgets.base.keeping import host


class Fit(IntEnum):
    NONE = 0
    #: Only its kind and subject agree, and nothing says that it is another widget's.
    ALIKE = 1
    #: The same code, in a cell with another id.
    MOVED = 2
    #: The same cell, with other code.
    EDITED = 3
    SAME = 4


def fit(record: Record, place: Place, notebook: str, *, is_earlier: bool) -> Fit:
    """How surely a record was made by the widget that now stands at a place in a notebook."""
    old = record.place
    if (old.kind, old.subject) != (place.kind, place.subject):
        return Fit.NONE
    same_code = old.code == place.code
    if (
        is_earlier
        and not same_code
        and not (host.is_named(notebook) and record.notebook == notebook)
    ):
        return Fit.NONE  # It may be another notebook's, and cells' ids repeat among notebooks.
    if old.nth != place.nth:
        return Fit.ALIKE if old.cell == place.cell and not same_code else Fit.NONE
    if old.cell == place.cell:
        return Fit.SAME if same_code else Fit.EDITED if old.cell else Fit.ALIKE
    saved = host.saved_cells(notebook)
    if place.cell in record.twins or {old.cell, place.cell} <= saved:
        return Fit.NONE
    if same_code:
        return Fit.MOVED
    return Fit.ALIKE if place.cell in saved or not (old.cell and place.cell) else Fit.NONE
