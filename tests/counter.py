"""The smallest widget, for testing what all widgets share."""

from nbgames.drawing.markup import el
from nbgames.widgets.base import controls, panel


class Counter(panel.Panel):
    _kind = "base"

    def __init__(self):
        self.count, self.left, self.heard = 0, 0, None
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
        }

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
