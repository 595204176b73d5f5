"""The smallest widget, for testing what all widgets share."""

from nbgames.drawing.markup import el
from nbgames.widgets.base import controls, panel


class Counter(panel.Panel):
    _kind = "base"

    def __init__(self):
        self.count, self.left, self.heard = 0, 0, None
        self.name, self.rows = "", []
        super().__init__("Counter")

    def _draw(self):
        return {
            "status": el("p", f"Count {self.count}"),
            "controls": controls.row(
                controls.button("Add", "add", 1, main=True),
                controls.button("Add five slowly", "slowly"),
                controls.slider("Count", "set", self.count, 0, 100),
                controls.upload("Open", "open", ".txt"),
                controls.button("Save", "save"),
                el("form", controls.field("Step", name="step"), data_act="step", data_clear=True),
            ),
            "name": controls.row(
                controls.field("Name", "name", self.name),
                el(
                    "span",
                    el("input", readonly=True, value=f"code-{self.name}", aria_label="Code"),
                    el("button", "Copy", type="button", data_copy=True),
                ),
                controls.button("Print", "print", enabled=bool(self.name)),
            ),
            "rows": el(
                "div",
                (
                    el("p", el("input", value=text, data_act=f"row_{n}", aria_label=f"Row {n + 1}"))
                    for n, text in enumerate([*self.rows, ""])
                ),
                data_grow=9,
            ),
        }

    def __getattr__(self, name):
        if not name.startswith("_on_row_"):
            raise AttributeError(name)
        at = int(name.removeprefix("_on_row_"))
        return lambda text: self.rows.__setitem__(slice(at, at + 1), [text.upper()])

    def _on_name(self, name):
        if name.isdigit():
            raise ValueError(f"{name} is not a name.")
        self.name = name.title()

    def _on_print(self, _):
        self._print(f"<p>{self.name}</p>")

    def _summary(self):
        return f"Counter at {self.count}"

    def _pace(self):
        return 10 if self.left else None

    def _tick(self):
        self.count, self.left = self.count + 1, self.left - 1

    def _on_add(self, value):
        self.count += int(value)

    def _on_slowly(self, _):
        self.left = 5

    def _on_set(self, value):
        self.count = value

    def _on_step(self, fields):
        self._on_add(fields["step"])

    def _on_open(self, value):
        self.count = int(panel.uploaded(value)[1])

    def _on_save(self, _):
        self._download("count.txt", str(self.count))
