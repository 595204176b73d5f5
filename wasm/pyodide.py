"""Runs Python in Pyodide, under Node: `python -m wasm.pyodide FOLDER MODULE`.

Pyodide and the packages that nbgames needs there are installed in FOLDER, once.
"""

import subprocess
import sys
from pathlib import Path
from typing import Final

from nbgames.site.downloads import PYODIDE, PYTHON, WHEELS

_CHECKOUT: Final = Path(__file__).parents[1]
_RUNNER: Final = """
import { loadPyodide } from "pyodide";
const [checkout, folder, ...words] = process.argv.slice(2);
const python = await loadPyodide();
python.mountNodeFS("/checkout", checkout);
python.mountNodeFS("/folder", folder);
const code = `
import js, runpy, sys  # Before js/ in the checkout can hide it.
sys.path[:0] = "/checkout", "/folder/packages"
sys.dont_write_bytecode, sys.pycache_prefix = False, "/folder/pyc"
sys.argv = ${JSON.stringify(words)}
runpy.run_module(sys.argv[0], run_name="__main__")`;
try {
  python.runPython(code);
} catch (error) {
  console.error(error.message);
  process.exitCode = 1;
}
"""


def install(folder: Path, *more: str) -> None:
    """Fill a folder with the site's Pyodide and NumPy, and packages that can run as pure Python."""
    folder.mkdir(parents=True, exist_ok=True)
    if not (folder / "node_modules" / "pyodide").exists():
        npm = ["npm", "install", "--silent", "--no-audit", "--no-fund", "--prefix", str(folder)]
        subprocess.run([*npm, PYODIDE], check=True)
    pip = [sys.executable, "-m", "pip", "install", "--quiet", "--no-compile", "--no-warn-conflicts"]
    pip += ["--target", str(folder / "packages")]
    present = {path.name.split("-")[0].lower() for path in folder.glob("packages/*.dist-info")}
    if "numpy" not in present:
        wasm = ["--platform", "pyemscripten_2026_0_wasm32", "--python-version", PYTHON]
        wasm += ["--only-binary", ":all:", "--ignore-requires-python"]
        (numpy,) = (word for word in WHEELS.read_text("utf-8").split() if word[:7] == "numpy==")
        subprocess.run([*pip, *wasm, numpy], check=True)
    if pure := {"markupsafe", "platformdirs", *more} - present:
        subprocess.run([*pip, *pure], check=True)
    (folder / "run.mjs").write_text(_RUNNER)


def command(folder: Path, module: str, *arguments: str) -> list[str]:
    """What runs a module of this checkout there, like `python -m`."""
    return ["node", str(folder / "run.mjs"), str(_CHECKOUT), str(folder), module, *arguments]


if __name__ == "__main__":
    home = Path(sys.argv[1]).resolve()
    install(home)
    sys.exit(subprocess.run(command(home, *sys.argv[2:])).returncode)
