"""Fetches the pinned parts of a site, once, through the user's own pip and npm."""

import hashlib
import os
import re
import shutil
import subprocess
import sys
import sysconfig
from collections.abc import Callable
from importlib.util import find_spec
from pathlib import Path
from tempfile import TemporaryDirectory

from nbgames._cache import cache_folder
from nbgames._drafts import replace_file

PYODIDE = "pyodide@314.0.8"
PYODIDE_HASH = "9a52704e0ae5b07aaacb8e4fed9f1658e8024694a078695ea45ac79dee4cefcb"
PYTHON = "3.14"
WHEELS = Path(__file__).with_name("wheels.txt")
_PLATFORMS = ("pyemscripten_2026_0_wasm32", "manylinux_2_28_x86_64")
_OLDEST_NODE = 18
_GET_NODE = (
    "Install Node.js (from nodejs.org; or `winget install OpenJS.NodeJS.LTS`, `brew install node` "
    "or `sudo apt install nodejs npm`), and run this again in a new terminal."
)


def site_cache() -> Path:
    folder = cache_folder().absolute() / "site"
    folder.mkdir(parents=True, exist_ok=True)
    return folder


def pinned_parts(say: Callable[[str], None]) -> dict[str, Path]:
    """Each wheel by its project's name, and "pyodide". Their hashes are checked at every use."""
    pins = re.findall(r"^((\w+)==\S+ --hash=sha256:(\w+))$", WHEELS.read_text("utf-8"), re.M)
    hashes = {name: digest for _, name, digest in pins} | {"pyodide": PYODIDE_HASH}
    parts = {name: site_cache() / digest for name, digest in hashes.items()}
    missing = [name for name, path in parts.items() if not _is_whole(path)]
    with TemporaryDirectory() as scratch:
        if "pyodide" in missing:
            npm = _program("npm")
            say("Fetching Python for the browser, with npm…")
            _fetch("npm", [npm, "pack", PYODIDE, "--ignore-scripts", "--loglevel=error"], scratch)
        if lines := [line for line, name, _ in pins if name in missing]:
            say("Fetching its packages, with pip…")
            Path(scratch, "pins.txt").write_text("\n".join(lines), "utf-8")
            _fetch("pip", _pip_download("pins.txt"), scratch)
        for file in filter(Path.is_file, Path(scratch).iterdir()):
            data = file.read_bytes()
            if (digest := hashlib.sha256(data).hexdigest()) in hashes.values():
                replace_file(site_cache() / digest, data)
    if wrong := [name for name in missing if not _is_whole(parts[name])]:
        raise OSError(
            f"What was fetched for {', '.join(wrong)} is not the pinned file, so it was not used. "
            "Check which registry pip and npm are set to use."
        )
    return parts


def node() -> str:
    """The Node.js that runs Pyodide while the site is built."""
    program = _program("node")
    told = subprocess.run([program, "--version"], capture_output=True, text=True).stdout.strip()
    if not (major := re.match(r"v(\d+)", told)) or int(major[1]) < _OLDEST_NODE:
        raise OSError(f"A site needs Node.js {_OLDEST_NODE} or later, not {told!r}. {_GET_NODE}")
    return program


def _program(name: str) -> str:
    path = os.pathsep.join([os.environ.get("PATH", ""), sysconfig.get_path("scripts")])
    if found := shutil.which(name, path=path):
        return found
    raise OSError(f"Building a site needs {name}, which is not on this computer. {_GET_NODE}")


def _pip_download(pins: str) -> list[str]:
    if not find_spec("pip"):
        raise OSError(f"Building a site needs pip. Run: {sys.executable} -m ensurepip")
    return [
        *(sys.executable, "-m", "pip", "download", "--quiet", "--disable-pip-version-check"),
        *("--no-deps", "--only-binary=:all:", "--require-hashes", "--ignore-requires-python"),
        *(f"--platform={platform}" for platform in _PLATFORMS),
        *(f"--python-version={PYTHON}", "--requirement", pins),
    ]


def _fetch(tool: str, command: list[str], folder: str) -> None:
    done = subprocess.run(command, cwd=folder, capture_output=True, text=True, errors="replace")
    if done.returncode:
        said = "\n".join(done.stderr.strip().splitlines()[-6:])
        raise OSError(
            f"{tool} could not fetch the site's parts. The first build needs a network on which "
            f"{tool} works; later ones need none. It said:\n{said}"
        )


def _is_whole(path: Path) -> bool:
    return path.is_file() and hashlib.sha256(path.read_bytes()).hexdigest() == path.name
