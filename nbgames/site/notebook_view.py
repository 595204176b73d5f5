"""The view behind a page's Notebook switch: JupyterLite's Notebook app, on the site's Python."""

import json
import re
from collections.abc import Mapping
from mimetypes import guess_type
from pathlib import Path, PurePosixPath
from typing import Any

from markupsafe import Markup

from nbgames.site.archives import Files, Static, npm_package, under, unzip, within

PAGE = Markup("""<!doctype html>
<html lang="en-GB">
<meta charset="utf-8">
<meta name="viewport" content="width=device-width, initial-scale=1">
<title>Notebook</title>
<link rel="icon" href="data:,">
{head}
<script id="jupyter-config-data" type="application/json">{{}}</script>
<script type="module" src="{script}"></script>
<body class="jp-ThemedContainer" data-notebook="notebooks">
<p id="opening" role="status" style="margin:30vh 1em;text-align:center;font:17px system-ui"
>Opening the notebook…</p>
</body>
</html>
""")
_UNUSED = re.compile(r"\.map$|^build/(consoles|edit|lab|repl|tree)/|^(?!build/)")
_EXTENSIONS = {
    "jupyterlab_widgets": "@jupyter-widgets/jupyterlab-manager",
    "anywidget": "anywidget",
}


def answers(files: Files) -> Files:
    """What the app asks a server for. Notebooks are not listed: our script gives it its one."""
    listings: dict[PurePosixPath, list[dict[str, Any]]] = {}
    for path in (PurePosixPath(name).relative_to("files") for name in files):
        for folder in path.parents:
            listings.setdefault(folder, [])
        if not path.name.endswith(".ipynb.json"):
            kind = guess_type(path)[0] or "application/octet-stream"
            model = {"name": path.name, "path": str(path), "type": "file", "mimetype": kind}
            listings[path.parent].append(model)
    found = {
        str("api/contents" / folder / "all.json"): json.dumps({"content": models}).encode()
        for folder, models in listings.items()
    }
    english = {"data": {"en": {"displayName": "English", "nativeName": "English"}}, "message": ""}
    found["api/translations/all.json"] = json.dumps(english).encode()
    return found | {"api/translations/en.json": b'{"data": {}, "message": ""}'}


def publish_app(parts: Mapping[str, Path], static: Static) -> dict[str, Any]:
    """Put the app in `static`, and return what `js/src/site/notebook.js` must know of it."""
    wheel = unzip(parts["jupyterlite_core"].read_bytes())
    archive = next(data for name, data in wheel.items() if name.endswith(".tgz"))
    files: Files = npm_package(archive, lambda name: not _UNUSED.search(name))
    extensions, schemas = [], []
    for project, name in _EXTENSIONS.items():
        own = within(f"labextensions/{name}", unzip(parts[project].read_bytes()))
        files |= under(f"extensions/{name}", own)
        package = json.loads(own["package.json"])
        extensions.append({"name": name} | package["jupyterlab"]["_build"])
        if schema := own.get(f"schemas/{name}/plugin.json"):
            facts = {"id": f"{name}:plugin", "raw": "{}", "settings": {}}
            schemas.append(facts | {"schema": json.loads(schema), "version": package["version"]})
    files["build/schemas/all_federated.json"] = json.dumps(schemas).encode()
    files["extensions/nbgames-site/entry.js"] = b"// The page's own script has defined it.\n"
    return {"app": static.add_folder("jupyter", files), "extensions": extensions}
