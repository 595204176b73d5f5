"""Sets up the tests, their browsers included, and runs them: `python3 tests/run.py`.

Needs only Python. With `--quick`, it leaves out the widgets, the notebooks and the slow tests,
and sets up only once. Any other arguments go to pytest.
"""

import os
import shutil
import subprocess
import sys
import venv
from pathlib import Path

ROOT = Path(__file__).resolve().parents[1]
PYTHON = ROOT / ".venv" / ("Scripts/python.exe" if os.name == "nt" else "bin/python")
DRIVERS = ROOT / ".venv" / "drivers"
#: Each program that the tests run, and Debian's package of it.
DEBIAN = {
    "chromium": "chromium",
    "firefox-esr": "firefox-esr",
    "WebKitWebDriver": "webkit2gtk-driver",
    "Xvfb": "xvfb",
    "npm": "npm",
}


def run(*command):
    if code := subprocess.call([str(word) for word in command], cwd=ROOT):
        sys.exit(code)


def get_programs():
    """The browsers, their drivers, and the Node with which a site is built."""
    release = Path("/etc/os-release")
    if release.exists() and "ID=debian" in release.read_text().split():
        if missing := [name for program, name in DEBIAN.items() if not shutil.which(program)]:
            as_root = [] if os.geteuid() == 0 else ["sudo"]
            run(*as_root, "apt-get", "update", "-qq")
            run(*as_root, "apt-get", "install", "-y", "-qq", *missing, "fonts-noto-core")
    elif not any(map(shutil.which, ("chromium", "chromium-browser", "google-chrome"))):
        run(PYTHON, "-m", "playwright", "install", "--with-deps", "chromium")
    if shutil.which("geckodriver") or (DRIVERS / "bin" / "geckodriver").exists():
        return
    if conda := next(filter(None, map(shutil.which, ("micromamba", "mamba", "conda"))), None):
        run(conda, "create", "-q", "-y", "-p", DRIVERS, "-c", "conda-forge", "geckodriver")
    else:
        print("The test in Firefox will fail until geckodriver, or micromamba, is on the PATH.")


if __name__ == "__main__":
    if not PYTHON.exists():
        venv.create(ROOT / ".venv", with_pip=True, symlinks=os.name != "nt")
    arguments = sys.argv[1:]
    if "--quick" not in arguments or not shutil.which("pytest", path=PYTHON.parent):
        run(PYTHON, "-m", "pip", "install", "--quiet", "--editable", ".[test]")
    if "--quick" in arguments:
        arguments.remove("--quick")
        arguments += ["-q", "-m", "not slow", "-o", "testpaths=tests"]
        arguments += ["--ignore=tests/browser", "--ignore=tests/widgets"]
    else:
        get_programs()
    # A notebook's cells, and a file's browser tests, must stay together on one worker.
    run(PYTHON, "-m", "pytest", "--numprocesses=2", "--dist=loadfile", *arguments)
