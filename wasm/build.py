"""Brings the WebAssembly modules up to date: `python -m wasm.build`. It needs LLVM's wasm-ld.

Only those whose source changed are made again, unless it is given `--all`, as it must be after a
change to how they are made.
With `--check` it changes nothing, needs no linker, and fails if any is stale.
"""

import argparse
import shutil
import sys
from pathlib import Path

from nbgames.engine.webassembly import FOLDER
from wasm.calls import wanted


def main(arguments: list[str] | None = None) -> str | None:
    """Returns what is wrong, if anything."""
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--all", action="store_true")
    parser.add_argument("--check", action="store_true")
    parser.add_argument("--folder", type=Path, default=FOLDER)
    options = parser.parse_args(arguments)
    calls, present = wanted(), {path.stem: path for path in options.folder.glob("*.wasm")}
    if options.check:
        stale = "".join(f"\n  {name}" for name in sorted(calls.keys() ^ present.keys()))
        return f"Run `python -m wasm.build`. These are out of date:{stale}" if stale else None
    if not (linker := shutil.which("wasm-ld")):
        return "This needs wasm-ld. Install the package lld, with apt, brew or conda."

    from wasm.retarget import library

    options.folder.mkdir(exist_ok=True)
    for name in sorted(calls if options.all else calls.keys() - present.keys()):
        size = (options.folder / f"{name}.wasm").write_bytes(library(name, calls[name], linker))
        print(f"{name}: {size:,} bytes", flush=True)
    for name in present.keys() - calls.keys():
        present[name].unlink()
    return None


if __name__ == "__main__":
    sys.exit(main())
