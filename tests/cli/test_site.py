"""What `nbgames site` refuses and how it treats a folder. tests/browser has the built site."""

import hashlib
import json
import os
import shutil
import subprocess

import pytest

from nbgames.cli import lessons, main
from nbgames.site import contents, downloads
from nbgames.site.archives import in_folder
from nbgames.site.folder import RECORD, write_site


def lay_out(folder, files):
    for name, data in files.items():
        (folder / name).parent.mkdir(parents=True, exist_ok=True)
        (folder / name).write_bytes(data)
    return folder


@pytest.mark.parametrize(
    ("there", "words", "said"),
    [
        ({"out/essay.txt": b"mine"}, [], "holds essay.txt"),
        ({"out/index.html": b"", f"out/{RECORD}": b"[1"}, [], "Nothing was changed"),
        ({f"out/{RECORD}": b'{"format": "nbgames site", "version": 2}'}, [], "Nothing was changed"),
        ({"out": b""}, [], "is a file"),
        ({}, ["--add", "nowhere"], "There is no nowhere"),
        ({"bad.ipynb": b"{"}, ["--add", "bad.ipynb"], "bad.ipynb cannot be read"),
        ({"Index.html": b""}, ["--add", "Index.html"], "needs the name Index.html"),
        ({"a/x.csv": b"", "b/x.csv": b""}, ["--add", "a", "b"], "same name"),
        ({f"a/{n}": b"" for n in range(1001)}, ["--add", "a"], "1000 files"),
        ({}, [], "needs npm, which is not on this computer. Install Node.js"),
    ],
)
def test_a_refusal_names_its_cure_and_changes_nothing(
    there, words, said, tmp_path, monkeypatch, capsys
):
    monkeypatch.chdir(lay_out(tmp_path, there))
    monkeypatch.setenv("NBGAMES_CACHE", str(tmp_path / ".cache"))
    monkeypatch.setattr(shutil, "which", lambda *_, **__: None)
    assert main(["site", "out", *words]) == 1
    assert said in capsys.readouterr().err
    assert in_folder(tmp_path) == there


def test_an_update_touches_only_its_own_files(tmp_path):
    site = lay_out(tmp_path / "site", {".git/HEAD": b""})
    write_site(site, {"index.html": b"1", "static/old/a.js": b"a", "static/same.js": b"s"})
    os.utime(site / "static/same.js", (1, 1))
    lay_out(tmp_path, {"site/CNAME": b"mine", "outside.txt": b"mine"})
    names = ["index.html", "static/old/a.js", "static/same.js"]
    record = {"format": "nbgames site", "version": 1, "files": names}
    assert json.loads((site / RECORD).read_text()) == record
    names += ["../outside.txt", str(tmp_path / "outside.txt")]
    (site / RECORD).write_text(json.dumps(record))

    with pytest.raises(ValueError, match="CNAME"):
        write_site(site, {"index.html": b"2", "CNAME": b"ours"})
    assert (site / "index.html").read_bytes() == b"1"
    write_site(site, {"index.html": b"2", "static/same.js": b"s"})
    assert set(in_folder(site)) == {"index.html", "static/same.js", "CNAME", RECORD}
    assert (site / "index.html").read_bytes() == b"2"
    assert (site / "static/same.js").stat().st_mtime == 1  # Or browsers would fetch it again.
    assert not (site / "static/old").exists()
    assert (tmp_path / "outside.txt").exists() and (site / ".git/HEAD").exists()


def test_the_teachers_pages_stay_out_unless_asked_for(tmp_path, capsys):
    files = {"a.csv": b"", "7B/Teacher/marks.csv": b"", ".secret": b"", "site/index.html": b""}
    files["handed-in/ada.json"] = b'{"format": "nbgames answers", "version": 1, "name": "Ada"}'
    lay_out(tmp_path, files)
    for teacher, expected in [(False, {"a.csv"}), (True, {"a.csv", "7B/Teacher/marks.csv"})]:
        assert (
            set(contents.additions([tmp_path], tmp_path / "site", print, teacher=teacher))
            == expected
        )
        assert "ada.json, as it holds pupils" in capsys.readouterr().out
        course = contents.course(lessons.shipped(), teacher=teacher)
        assert ("teacher/README.md" in course) == teacher


def test_only_the_pinned_bytes_are_kept_and_they_are_fetched_once(tmp_path, monkeypatch):
    calls, served = [], {"npm": b"swapped", "pip": b"wheel"}

    def fetch(command, cwd, **_):
        calls.append(tool := "pip" if "download" in command else "npm")
        lay_out(tmp_path / cwd, {f"{tool}.file": served[tool]})
        return subprocess.CompletedProcess(command, 0)

    (tmp_path / "pins").write_text(f"comm==1 --hash=sha256:{hashlib.sha256(b'wheel').hexdigest()}")
    monkeypatch.setenv("NBGAMES_CACHE", str(tmp_path))
    monkeypatch.setattr(downloads, "WHEELS", tmp_path / "pins")
    monkeypatch.setattr(downloads, "PYODIDE_HASH", hashlib.sha256(b"python").hexdigest())
    monkeypatch.setattr(shutil, "which", lambda name, **_: name)
    monkeypatch.setattr(subprocess, "run", fetch)
    with pytest.raises(OSError, match="for pyodide is not the pinned file"):
        downloads.pinned_parts(print)
    served["npm"] = b"python"
    parts = downloads.pinned_parts(print)
    assert downloads.pinned_parts(print) == parts
    assert calls == ["npm", "pip", "npm"]
    parts["comm"].write_bytes(b"damaged")
    assert downloads.pinned_parts(print)["comm"].read_bytes() == b"wheel"
