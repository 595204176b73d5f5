"""Voilà, serving a notebook and those that it links as pages that run by themselves.

As with Voilà alone, whoever reaches the server can run the notebook's own code and no other.
Changed code runs only for a browser that has opened the address which the command prints.
"""

import asyncio
import json
import os
import secrets
from pathlib import Path
from typing import Any
from urllib.parse import quote

from jupyter_server.base.handlers import JupyterHandler
from jupyter_server.services.kernels.websocket import KernelWebsocketHandler
from jupyter_server.utils import url_path_join
from markupsafe import escape
from tornado import web
from tornado.ioloop import IOLoop
from voila.app import Voila
from voila.tornado.handler import TornadoVoilaHandler

from nbgames.page import STATIC, Links, page
from nbgames.page.cells import cells_of, read_notebook
from nbgames.page.prose import linked_files, prose

_KEY = secrets.token_hex(16)
#: Cookies are shared between ports, so each server has a name of its own.
_COOKIE = f"nbgames-{secrets.token_hex(4)}"
_LISTEN = "__import__('importlib').import_module('nbgames._stopping').listen('')"
#: Held while a kernel ends. Its kept work is offered to the next only once it has gone.
_ENDING = asyncio.Lock()
_REFUSAL = (
    "Changed code runs only on the teacher's screen. There, open the whole address that"
    " “nbgames projector” printed."
)


def linked_notebooks(first: Path) -> dict[str, Path]:
    """A notebook, and all in its folder or below that links lead to, by their paths from there."""
    found, folder = [first], first.parent
    for path in found:  # The list grows as it is read.
        try:
            texts = [cell.source for cell in cells_of(path) if not cell.is_code]
        except (OSError, ValueError):
            continue
        for name in linked_files(prose("\n\n".join(t for t in texts if ".ipynb" in t), {})):
            other = Path(os.path.normpath(path.parent / name))
            is_ours = other.suffix == ".ipynb" and other.is_relative_to(folder)
            if is_ours and other not in found and os.path.isfile(other):
                found.append(other)
    return {path.relative_to(folder).as_posix(): path for path in found}


class Projector(Voila):  # type: ignore[misc]
    aliases = Voila.aliases | {"ip": "Voila.ip"}

    @property
    def connection_url(self) -> str:
        return str(url_path_join(super().connection_url, "nbgames/teacher", _KEY))

    @property
    def display_url(self) -> str:
        address, mark, query = super().display_url.partition("?")
        return f"{url_path_join(address, 'nbgames/teacher', _KEY)}{mark}{query}"

    def notebook_at(self, name: str) -> Path:
        first = Path(self.notebook_path)
        if path := linked_notebooks(first).get(name) if name else first:
            return path
        raise web.HTTPError(404, reason="No link in the lesson leads to such a notebook")

    def init_handlers(self) -> list[Any]:
        *usual, last = super().init_handlers()
        ours = [
            (r"nbgames/teacher/(\w+).*", _Teacher, {}),
            (r"nbgames/static/(.*)", web.StaticFileHandler, {"path": STATIC}),
            (r"nbgames/python/(.*)", _Python, {}),
            (r"nbgames/voila/(.*\.ipynb)", _PlainVoila, last[2]),
            (r"(|.*\.ipynb)", _Page, {}),
        ]
        return [*usual, *((url_path_join(self.server_url, at), *rest) for at, *rest in ours), last]


def _is_teacher(handler: web.RequestHandler) -> bool:
    return secrets.compare_digest(ascii(handler.get_cookie(_COOKIE)), ascii(_KEY))


class _Teacher(JupyterHandler):  # type: ignore[misc]
    def get(self, key: str) -> None:
        if secrets.compare_digest(ascii(key), ascii(_KEY)):
            self.set_cookie(_COOKIE, _KEY, httponly=True, samesite="Lax")
        self.redirect(self.base_url + f"?{self.request.query}".rstrip("?"))


class _Page(JupyterHandler):  # type: ignore[misc]
    @web.authenticated
    def get(self, name: str) -> None:
        app = self.settings["voila"]
        path, options = app.notebook_at(name), app.voila_configuration
        name, ours = name or path.name, url_path_join(self.base_url, "nbgames")
        fallback = f"{ours}/voila/{quote(name)}"
        links = Links(
            python=f"{ours}/static/socket.js",
            static=f"{ours}/static",
            home=self.base_url,
            pages={
                Path(os.path.relpath(other, path.parent)).as_posix(): self.base_url + quote(at)
                for at, other in linked_notebooks(Path(app.notebook_path)).items()
            },
            name=name,
            fallback=fallback,
        )
        # The page follows the screen's theme, unless one was asked for.
        theme = self.get_argument("theme", app.config.VoilaConfiguration.get("theme", ""))
        theme = "dark" if "dark" in theme.lower() else theme and "light"
        code = "shown" if not options.strip_sources else "" if _is_teacher(self) else "withheld"
        try:
            if _kernel_of(path).get("language", "python").lower() != "python":
                return self.redirect(fallback)  # type: ignore[no-any-return]
            html = page(path, links, theme=theme, code=code)
        except (OSError, ValueError) as error:
            self.set_status(500)
            html = str(escape(error))
        self.set_header("Cache-Control", "no-store")
        self.finish(html)

    def write_error(self, status_code: int, **_: Any) -> None:
        self.finish(f"{status_code}: {escape(self._reason)}.")


class _PlainVoila(TornadoVoilaHandler):  # type: ignore[misc]
    """For a notebook with outputs that only Jupyter can draw."""

    async def get(self, name: str) -> None:
        app = self.settings["voila"]
        self.notebook_path = os.path.relpath(app.notebook_at(name), app.root_dir)
        await super().get()


class _Python(KernelWebsocketHandler):  # type: ignore[misc]
    """A kernel that lasts exactly as long as its socket."""

    kernel_id = ""
    #: A kernel that is stuck may not even have said that it is busy, so the server keeps track.
    _is_busy = False

    @web.authenticated
    async def get(self, name: str) -> None:
        if not self.check_origin(self.request.headers.get("Origin")):
            raise web.HTTPError(403)
        path = self.settings["voila"].notebook_at(name)
        self._own_code = {cell.id: cell.source for cell in cells_of(path) if cell.is_code}
        self._own_code["listen"] = _LISTEN
        wanted = _kernel_of(path).get("name")
        is_known = wanted in self.kernel_spec_manager.find_kernel_specs()
        async with _ENDING:
            pass
        kernel_id = await self.kernel_manager.start_kernel(
            path=os.path.relpath(path.parent, self.kernel_manager.root_dir),
            env={**os.environ, "JPY_SESSION_NAME": str(path)},
            **({"kernel_name": wanted} if is_known else {}),
        )
        try:
            await super().get(kernel_id)  # This returns once the socket has closed.
        finally:
            async with _ENDING:
                if kernel_id in self.kernel_manager:
                    await self.kernel_manager.shutdown_kernel(kernel_id, now=self._is_busy)

    def on_message(self, text: str) -> None:
        message = json.loads(text)
        kind = message["header"]["msg_type"]
        self._is_busy |= kind != "interrupt_request"
        if kind == "interrupt_request":
            IOLoop.current().add_callback(self.kernel_manager.interrupt_kernel, self.kernel_id)
        elif kind != "execute_request":
            super().on_message(text)
        else:
            asked, own = (
                message["content"]["code"],
                self._own_code.get(message["metadata"]["cellId"]),
            )
            if asked in (None, own):
                code = own or ""
            else:
                code = asked if _is_teacher(self) else f"raise PermissionError({_REFUSAL!r})"
            is_silent = own is _LISTEN
            message["content"] = {"code": code, "silent": is_silent, "allow_stdin": False}
            message["content"]["stop_on_error"] = False
            self.connection.session.send(self.connection.channels["shell"], message)

    def write_message(self, text: str | bytes, binary: bool = False) -> Any:
        """Hidden code must not come back as an echo, nor to a visitor in a traceback."""
        self._is_busy &= not (isinstance(text, str) and '"execution_state": "idle"' in text)
        if isinstance(text, str) and ('"execute_input"' in text or '"traceback"' in text):
            message = json.loads(text)
            message["content"].pop("code", None)
            if not (
                _is_teacher(self) or self.settings["voila"].voila_configuration.show_tracebacks
            ):
                message["content"].pop("traceback", None)
            text = json.dumps(message)
        return super().write_message(text, binary)


def _kernel_of(path: Path) -> dict[str, str]:
    return dict(read_notebook(path).get("metadata", {}).get("kernelspec", {}))


if __name__ == "__main__":
    Projector.launch_instance()
