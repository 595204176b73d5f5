"""Which cells of a notebook a pupil may change, which are folded, and what each needs."""

import json
import re
import symtable
from collections.abc import Iterator
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any

_CODE_TO_FINISH = re.compile(
    r"#.*\b(?:your|todo|change|try|write|fill)\b|(?:^|=|return) *\.\.\. *$|\b_{3,}\b|\.check\(",
    re.IGNORECASE | re.MULTILINE,
)
_INVITATION = re.compile(r"\b(?:change|changing|try|replace|edit)\b", re.IGNORECASE)


@dataclass
class Cell:
    id: str
    is_code: bool
    source: str
    #: As they are stored in the file.
    outputs: list[dict[str, Any]]
    attachments: dict[str, dict[str, Any]]
    is_editable: bool
    #: Its output waits behind a button.
    is_folded: bool
    #: The positions of the earlier cells that define the names which it uses.
    needs: list[int] = field(default_factory=list)


def read_notebook(path: Path) -> dict[str, Any]:
    try:
        notebook = json.loads(path.read_text("utf-8-sig"))
        if all(isinstance(cell["cell_type"], str) for cell in notebook["cells"]):
            return dict(notebook)
    except (ValueError, LookupError, TypeError, RecursionError):
        pass
    raise ValueError(f"{path.name} cannot be read as a notebook. Open it in Jupyter, and save it.")


def cells_of(path: Path) -> list[Cell]:
    """The cells of text and of code."""
    stored = [cell for cell in read_notebook(path)["cells"] if cell["cell_type"] != "raw"]
    try:
        cells = [_cell(cell, at) for at, cell in enumerate(stored)]
    except (AttributeError, TypeError, ValueError):
        raise ValueError(f"{path.name} has a damaged cell. Mend it in Jupyter.") from None
    if not any(cell.is_editable for cell in cells):
        for at, cell in enumerate(cells):
            cell.is_editable = cell.is_code and _invites_a_change(cells, at)
    definers: dict[str, int] = {}
    for at, cell in enumerate(cells):
        if cell.is_code:
            uses, defines = _names(cell.source)
            cell.needs = sorted({definers[name] for name in uses if name in definers})
            definers |= dict.fromkeys(defines, at)
    return cells


def text_of(stored: str | list[str]) -> str:
    """A notebook may hold any text as a list of its lines."""
    return "".join(stored)


def _cell(stored: dict[str, Any], at: int) -> Cell:
    facts, is_code = stored.get("metadata", {}), stored["cell_type"] == "code"
    tags = facts.get("tags", [])
    is_hidden = facts.get("collapsed") and facts.get("jupyter", {}).get("outputs_hidden")
    return Cell(
        id=str(stored.get("id", f"cell-{at}")),
        is_code=is_code,
        source=text_of(stored.get("source", "")),
        outputs=[dict(output) for output in stored.get("outputs", [])],
        attachments=dict(stored.get("attachments", {})),
        is_editable=is_code and "edit" in tags,
        is_folded=is_code and ("answer" in tags or bool(is_hidden)),
    )


def _invites_a_change(cells: list[Cell], at: int) -> bool:
    """The rule for a notebook in which no cell has the tag `edit`."""
    source = cells[at].source
    above = cells[at - 1].source if at and not cells[at - 1].is_code else ""
    if all(line.lstrip().startswith("#") for line in source.strip().splitlines()):
        return bool(above or source.strip())  # Jupyter leaves an empty cell after the last code.
    ask = above.strip().rpartition("\n\n")[2]
    is_quoted = any(code in source for code in re.findall(r"`([^`\n]+)`", ask))
    return bool(_CODE_TO_FINISH.search(source) or (is_quoted and _INVITATION.search(ask)))


def _names(source: str) -> tuple[set[str], set[str]]:
    """The global names that a cell takes from other cells, and those that it defines."""
    try:
        top = symtable.symtable(re.sub(r"(?m)^(\s*)[%!].*", r"\1pass", source), "cell", "exec")
    except (SyntaxError, ValueError, RecursionError, MemoryError):
        return set(re.findall(r"\w+", source)), set()
    defines = {s.get_name() for s in top.get_symbols() if s.is_assigned() or s.is_imported()}
    return set(_globals_read(top)) - defines, defines


def _globals_read(scope: symtable.SymbolTable) -> Iterator[str]:
    yield from (s.get_name() for s in scope.get_symbols() if s.is_referenced() and s.is_global())
    for inner in scope.get_children():
        yield from _globals_read(inner)
