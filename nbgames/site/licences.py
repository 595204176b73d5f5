"""The licences of what a site passes on to its visitors."""

import re
from collections.abc import Mapping
from pathlib import Path

from nbgames.site.archives import unzip
from nbgames.site.downloads import PYODIDE

_LICENCE = re.compile(r"\.dist-info/.*(LICEN[CS]E|COPYING)", re.IGNORECASE)
_OPENING = f"""This site is made of nbgames (MIT), with morphdom and fflate (both MIT), and of:

{PYODIDE}, unchanged, under the Mozilla Public License 2.0 (https://mozilla.org/MPL/2.0/). Its
source is at https://github.com/pyodide/pyodide. It includes Python, under the Python Software
Foundation's licence (https://docs.python.org/3/license.html).

The packages below. The licences of the scripts in JupyterLite are in its folder, in
third-party-licenses.json.
"""


def licences(parts: Mapping[str, Path]) -> bytes:
    wheels = (unzip(path.read_bytes()) for name, path in parts.items() if name != "pyodide")
    texts = (
        f"\n\n======== {name}\n\n".encode() + data
        for wheel in wheels
        for name, data in wheel.items()
        if _LICENCE.search(name)
    )
    return _OPENING.encode() + b"".join(texts)
