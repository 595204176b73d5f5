"""Buttons and fields that look and behave alike in every widget."""

from collections.abc import Mapping
from typing import Any

from markupsafe import Markup

from nbgames.drawing.markup import Child, el

#: The largest file that an upload button sends, in bytes.
UPLOAD_LIMIT = 5_000_000


def button(
    label: Child,
    act: str,
    value: object = None,
    *,
    main: bool = False,
    enabled: bool = True,
    **attributes: object,
) -> Markup:
    """A button. One that is not enabled can still hold the focus, so the keyboard is not lost."""
    defaults = {
        "type": "button",
        "class_": "nbg-main" if main else None,
        "data_act": act,
        "data_value": value,
        "aria_disabled": None if enabled else True,
    }
    return el("button", label, **(defaults | attributes))


def row(*children: Child, **attributes: object) -> Markup:
    """Controls side by side, wrapping when narrow."""
    return el("div", *children, class_="nbg-row", **attributes)


def tabs(label: str, act: str, options: Mapping[Any, str], chosen: object) -> Markup:
    """A few joined buttons of which one is pressed."""
    buttons = (button(text, act, key, aria_pressed=key == chosen) for key, text in options.items())
    return el("div", buttons, class_="nbg-tabs", role="group", aria_label=label)


def checkbox(label: str, act: str, checked: bool) -> Markup:
    """A switch, which reports True or False."""
    box = el("input", type="checkbox", data_act=act, checked=checked)
    return el("label", box, el("span", label), class_="nbg-check")


def select(
    label: str, act: str | None, options: Mapping[Any, str], chosen: object, **attributes: object
) -> Markup:
    """A drop-down list, which reports the chosen key as text. In a form, give `name=` instead."""
    items = (el("option", text, value=key, selected=key == chosen) for key, text in options.items())
    return _labelled(label, el("select", items, data_act=act, **attributes))


def field(label: str, act: str | None = None, value: object = "", **attributes: object) -> Markup:
    """A box to type in, which reports its text when left. In a form, give `name=` instead."""
    defaults = {"type": "text", "data_act": act, "value": value, "autocomplete": "off"}
    return _labelled(label, el("input", **(defaults | attributes)))


def slider(label: str, act: str, value: int, low: int, high: int, **attributes: object) -> Markup:
    """A slider, which reports a number while it moves."""
    return field(label, act, value, type="range", min=low, max=high, **attributes)


def upload(label: str, act: str, accept: str, *, multiple: bool = False) -> Markup:
    """A button that sends a file, once for each file chosen. Read it with `panel.uploaded`."""
    chooser = el(
        "input",
        type="file",
        accept=accept,
        multiple=multiple,
        data_act=act,
        data_limit=UPLOAD_LIMIT,
        class_="nbg-unseen",
    )
    return el("label", label, chooser, class_="nbg-button")


def _labelled(label: str, control: Markup) -> Markup:
    return el("label", el("span", label), control, class_="nbg-field")
