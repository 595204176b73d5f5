"""Builds SVG and HTML in which text stays text: whatever is not `Markup` is escaped."""

import json
import re
from collections.abc import Iterable
from typing import TypeAlias

from markupsafe import Markup, escape

Child: TypeAlias = "str | int | float | Iterable[Child] | None"

_VOID = frozenset({"br", "col", "hr", "img", "input", "meta"})
_NOT_IN_XML = re.compile("[\x00-\x08\x0b\x0c\x0e-\x1f\ud800-\udfff\ufffe\uffff]")
_NOT_PLAIN = re.compile(_NOT_IN_XML.pattern.replace("[", "[<>&'\""))


def number(value: float) -> str:
    """A coordinate, to two decimal places at most."""
    return f"{value:z.2f}".rstrip("0").rstrip(".")


def join(*children: Child) -> Markup:
    """Children one after another. Iterables are flattened and None is left out."""
    return Markup("".join(map(_text, children)))


def el(tag: str, /, *children: Child, **attributes: object) -> Markup:
    """An element: `el("text", name, x=1.5, class_="big", text_anchor="middle")`.

    Underscores in a name become hyphens, and one at the end is dropped. None leaves an
    attribute out. So does False, except in `aria-` attributes, which spell it.
    """
    opening = tag + "".join(map(_attribute, attributes, attributes.values()))
    if tag in _VOID:
        return Markup(f"<{opening}/>")
    return Markup(f"<{opening}>{''.join(map(_text, children))}</{tag}>")


def svg(
    width: float, height: float, label: str, /, *children: Child, **attributes: object
) -> Markup:
    """A whole picture, with the words that a screen reader says for it."""
    defaults = {
        "xmlns": "http://www.w3.org/2000/svg",
        "viewBox": f"0 0 {number(width)} {number(height)}",
        "role": "img",
        "aria_label": label,
        "font_family": "system-ui, 'Segoe UI', 'Noto Sans', sans-serif",
    }
    return el("svg", *children, **(defaults | attributes))


def html_page(title: str, style: str, *body: Child, script: str = "", film: object = None) -> str:
    """A whole HTML file. `style` and `script` must be our own; the script reads `film` as JSON."""
    head = el(
        "head",
        el("meta", charset="utf-8"),
        el("meta", name="viewport", content="width=device-width,initial-scale=1"),
        el("title", title),
        el("style", Markup(style)),
    )
    if script:  # With no "<" in the film, no name can close its element.
        data = json.dumps(film, separators=(",", ":")).replace("<", "\\u003c")
        body += (
            el("script", Markup(data), type="application/json", id="film"),
            el("script", Markup(script), type="module"),
        )
    return f"<!doctype html>\n{el('html', head, el('body', body), lang='en-GB')}\n"


def _text(child: Child) -> str:
    if isinstance(child, Markup):
        return child
    if child is None:
        return ""
    if type(child) is str and not _NOT_PLAIN.search(child):
        return child
    if not isinstance(child, str) and isinstance(child, Iterable):
        return "".join(map(_text, child))
    return _NOT_IN_XML.sub("\ufffd", escape(child))


def _attribute(name: str, value: object) -> str:
    name = name.rstrip("_").replace("_", "-")
    if isinstance(value, bool):
        value = str(value).lower() if name.startswith("aria-") else "" if value else None
    if value is None:
        return ""
    return f' {name}="{number(value) if isinstance(value, float) else _text(str(value))}"'
