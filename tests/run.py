"""Sets up the tests, their browser included, and runs them: `python3 tests/run.py`.

Needs only Python. With `--quick`, it leaves out the browser, the notebooks and the slow tests.
Any other arguments go to pytest.
"""

import os
import shutil
import subprocess
import sys
import venv
from pathlib import Path

ROOT = Path(__file__).resolve().parents[1]
PYTHON = ROOT / ".venv" / ("Scripts/python.exe" if os.name == "nt" else "bin/python")


def run(*command):
    if code := subprocess.call([str(word) for word in command], cwd=ROOT):
        sys.exit(code)


def get_browser():
    if any(map(shutil.which, ("chromium", "chromium-browser", "google-chrome"))):
        return
    release = Path("/etc/os-release")
    if release.exists() and "ID=debian" in release.read_text().split():
        as_root = [] if os.geteuid() == 0 else ["sudo"]
        run(*as_root, "apt-get", "update", "-qq")
        run(*as_root, "apt-get", "install", "-y", "-qq", "chromium", "fonts-noto-core")
    else:
        run(PYTHON, "-m", "playwright", "install", "--with-deps", "chromium")


if __name__ == "__main__":
    if not PYTHON.exists():
        venv.create(ROOT / ".venv", with_pip=True, symlinks=os.name != "nt")
    run(PYTHON, "-m", "pip", "install", "--quiet", "--editable", ".[test]")
    arguments = sys.argv[1:]
    if "--quick" in arguments:
        arguments.remove("--quick")
        arguments += ["-q", "-m", "not slow", "--ignore=tests/browser", "-o", "testpaths=tests"]
    else:
        get_browser()
    # A notebook's cells, and a file's browser tests, must stay together on one worker.
    run(PYTHON, "-m", "pytest", "--numprocesses=2", "--dist=loadfile", *arguments)
