"""Which module a call is given. `.ci/pyodide` runs them."""

import importlib
import itertools
import re
import shutil
from pathlib import Path

import numpy as np
import pytest

import nbgames as nb
from nbgames.engine import webassembly
from wasm import build

SOURCE = '''
from typing import NamedTuple
from nbgames.rules import events
GOAL, OTHER = 10, 3

def helper(n):
    return n + GOAL

def unused(n):
    return n + OTHER

class Rules(NamedTuple):
    first: int
    second: int

    def step(self, n: int):
        """One step."""
        return helper(n) * self.first + events.LANDED

    def label(self):
        return "rules"

def loop(rules, table):
    table[0] = rules.step(1)
'''
_numbers = itertools.count()


@pytest.fixture
def name_of(tmp_path, monkeypatch):
    monkeypatch.syspath_prepend(tmp_path)

    def name(source, dtype=np.int64):
        stem = f"rules_number_{next(_numbers)}"
        (tmp_path / f"{stem}.py").write_text(source)
        importlib.invalidate_caches()
        module = importlib.import_module(stem)
        return webassembly.module_name(module.loop, (module.Rules(1, 2), np.zeros(1, dtype)))

    return name


@pytest.mark.parametrize(
    ("old", "new"),
    [
        ("10, 3", "11, 3"),
        ("n + GOAL", "n - GOAL"),
        ("step(1)", "step(0)"),
        ("* self.first", "* self.second"),
        ("first: int\n    second: int", "second: int\n    first: int"),
        ("class Rules", "helper = unused\nclass Rules"),
    ],
)
def test_any_change_of_meaning_changes_the_name(name_of, old, new):
    assert name_of(SOURCE.replace(old, new)) != name_of(SOURCE)


def test_so_does_a_constant_of_another_module_or_a_type(name_of, monkeypatch):
    before = name_of(SOURCE)
    assert name_of(SOURCE, np.int32) != before
    monkeypatch.setattr("nbgames.rules.events.LANDED", 99)
    assert name_of(SOURCE) != before


@pytest.mark.parametrize(
    ("old", "new"),
    [
        ("One step.", "A step."),
        ("n + GOAL", "(\n        n + GOAL  # A comment.\n    )"),
        ("n: int", "n"),
        ("10, 3", "10, 4"),
        ("n + OTHER", "n"),
        ('"rules"', '"mine"'),
    ],
)
def test_other_edits_do_not(name_of, old, new):
    assert old in SOURCE
    assert name_of(SOURCE.replace(old, new)) == name_of(SOURCE)


def test_a_function_with_no_source_gets_no_module(monkeypatch):
    monkeypatch.setattr(webassembly, "missed", [])
    cell = {}
    exec("def play_games(): pass", cell)
    assert webassembly.load(cell["play_games"], ()) is None
    assert "not a plain function in a file" in webassembly.missed[0]


def test_a_module_that_will_not_load_is_warned_of(monkeypatch, tmp_path):
    (tmp_path / "cut-0.wasm").write_bytes(b"\0asm")
    monkeypatch.setattr(webassembly, "missed", [])
    monkeypatch.setattr(webassembly, "FOLDER", tmp_path)
    monkeypatch.setattr(webassembly, "module_name", lambda *_: "cut-0")
    with pytest.warns(RuntimeWarning, match="far slower"):
        assert webassembly.load(len, ()) is None


def test_the_modules_are_current_and_the_check_can_fail(tmp_path):
    assert build.main(["--check"]) is None
    shutil.copytree(webassembly.FOLDER, tmp_path, dirs_exist_ok=True)
    module = next(tmp_path.glob("rank-*"))
    module.rename(tmp_path / "rank-0.wasm")
    assert build.main(["--check", "--folder", str(tmp_path)]).split()[-2:] == [
        "rank-0",
        module.stem,
    ]


def test_every_compiled_function_has_a_module():
    sources = "".join(path.read_text("utf-8") for path in Path(nb.__file__).parent.rglob("*.py"))
    marked = set(re.findall(r"^@compiled\ndef _?(\w+)", sources, re.MULTILINE))
    assert marked == {path.name.split("-")[0] for path in webassembly.FOLDER.glob("*.wasm")}
