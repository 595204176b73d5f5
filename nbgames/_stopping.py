"""Lets a lesson's page stop a running cell, even in a browser, where Python has no interrupt.

A busy worker hears no message, but it can ask whether an address still exists. So the page makes
one for a `Blob`, and revokes it to say "stop". Pyodide reads the answer as its interrupt buffer.
"""

import signal
import sys
from importlib import import_module
from time import monotonic
from types import FrameType
from typing import Any, Final

#: Code that would be left broken for good if it were stopped half-way. The page keeps asking.
_DELICATE: Final = ("importlib", "_frozen_importlib", "numba", "llvmlite")
_TO_TIDY_UP: Final = 1.0  # Seconds.
_BUFFER: Final = """(address) => {
  let due = 0;
  return {
    set 0(_) {},
    get 0() {
      if (!due) { // Only a long job asks. The timer cannot fire until Python rests.
        due = Date.now() + 300;
        setTimeout(() => (due = 0));
      }
      if (Date.now() < due) return 0;
      let signal = 0;
      try {
        const request = new XMLHttpRequest();
        request.open("GET", address, false);
        request.send();
        if (request.status !== 200) signal = 2;
      } catch {
        signal = 2;
      }
      due = Date.now() + 300;
      return signal;
    },
  };
}"""

#: Whether a page, with its Stop button, is what shows this kernel's cells.
is_on_a_page = False
_last_stop = float("-inf")


def listen(address: str) -> None:
    """The page calls this as Python starts, and again with a new address after each stop."""
    global is_on_a_page, _last_stop
    if sys.platform == "emscripten":
        buffer = import_module("pyodide.code").run_js(_BUFFER)(address)
        import_module("pyodide_js").setInterruptBuffer(buffer)
    if not is_on_a_page:  # ipykernel puts its own handler back before each cell.
        sys.modules["IPython"].get_ipython().events.register("pre_run_cell", _take_the_signal)
    is_on_a_page, _last_stop = True, float("-inf")
    _take_the_signal()


def give_a_chance() -> None:
    """Pyodide reads its buffer once in 50 turns of any loop, and compiled work makes few turns."""
    for _ in range(50 * is_on_a_page):
        pass


def _take_the_signal(*_: Any) -> None:
    signal.signal(signal.SIGINT, _stop)


def _stop(_: int, frame: FrameType | None) -> None:
    global _last_stop
    if monotonic() > _last_stop + _TO_TIDY_UP and _can_be_stopped(frame):
        _last_stop = monotonic()
        raise KeyboardInterrupt


def _can_be_stopped(frame: FrameType | None) -> bool:
    """Whether a cell or a widget's action is running, and is at nothing delicate."""
    while frame:
        module = str(frame.f_globals.get("__name__"))
        if module.startswith(_DELICATE):
            return False
        if module == "__main__" and frame.f_code.co_name == "<module>":
            return True
        if module.startswith("nbgames.") and frame.f_code.co_name == "_act":
            return True
        frame = frame.f_back
    return False
