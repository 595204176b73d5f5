"""Runs in the browser's worker, and answers Jupyter's requests with JupyterLite's IPython shell."""

import builtins
import json
import os
import sys
from collections.abc import Callable
from importlib import import_module
from typing import Any, NoReturn

Message = dict[str, Any]


class Kernel:
    """`publish` is given a message's type, its content and metadata as JSON, and its buffers."""

    def __init__(self, publish: Callable[[str, str, str, list[bytes]], object], path: str) -> None:
        os.makedirs(os.path.dirname(path), exist_ok=True)
        os.chdir(os.path.dirname(path))
        os.environ["JPY_SESSION_NAME"] = path
        lite = import_module("pyodide_kernel")
        self._publish, self._lite, self.shell = publish, lite.kernel_instance, lite.ipython_shell
        self._lite._parent_header = {}
        self._error: Message | None = None
        self._connect(lite)

    def warm_up(self) -> None:
        """Import what nearly every page begins with."""
        import_module("nbgames.widgets.base.panel")

    async def execute(self, request: str) -> str:
        """Run a cell, and return the reply's content."""
        content = self._read(request, [])["content"]
        code, silent, shell = content["code"], bool(content.get("silent")), self.shell
        options = {"silent": silent, "store_history": content.get("store_history", not silent)}
        count, self._error = shell.execution_count, None
        if not silent:
            self._send("execute_input", {"code": code, "execution_count": count})
        try:
            cell = shell.transform_cell(code)
        except Exception:  # Running it shows the error.
            cell = ""
        if shell.should_run_async(code, transformed_cell=cell):
            result = await shell.run_cell_async(code, transformed_cell=cell, **options)
        else:
            result = shell.run_cell(code, **options)
        reply: Message = {"execution_count": count, "payload": shell.payload_manager.read_payload()}
        shell.payload_manager.clear_payload()
        if result.success:
            asked = shell.user_expressions(content.get("user_expressions") or {})
            return _json(reply | {"status": "ok", "user_expressions": asked})
        error = self._error or {"ename": "Error", "evalue": "", "traceback": []}
        return _json(reply | error | {"status": "error"})

    def answer(self, request: str, buffers: Any) -> str:
        """Do as any other request asks, and return the reply's content, or "" if it has none."""
        message = self._read(request, buffers)
        asked, lite = message["content"], self._lite
        match kind := message["header"]["msg_type"]:
            case "comm_open" | "comm_msg" | "comm_close":
                getattr(lite.comm_manager, kind)(None, None, message)
                return ""
            case "kernel_info_request":
                reply = _about()
            case "comm_info_request":
                reply = {"comms": lite.comm_info(asked.get("target_name") or "")}
            case "complete_request":
                reply = lite.complete(asked["code"], asked["cursor_pos"])
            case "inspect_request":
                reply = lite.inspect(asked["code"], asked["cursor_pos"], asked["detail_level"])
            case "is_complete_request":
                reply = lite.is_complete(asked["code"])
            case "history_request":
                reply = {"history": []}
            case _:
                return ""
        return _json({"status": "ok"} | reply)

    def _read(self, request: str, buffers: Any) -> Message:
        message: Message = json.loads(request)
        message["buffers"] = [memoryview(buffer.to_bytes()) for buffer in buffers]
        self._lite._parent_header = message
        return message

    def _send(self, kind: str, content: Message, metadata: Any = None, buffers: Any = None) -> None:
        self._publish(kind, _json(content), _json(metadata or {}), list(map(bytes, buffers or ())))

    def _connect(self, lite: Any) -> None:
        """Give the shell the hooks through which it speaks."""
        shell, send = self.shell, self._send

        def display(kind: str) -> Callable[..., None]:
            return lambda data, metadata, transient: send(
                kind, {"data": data, "metadata": metadata or {}, "transient": transient or {}}
            )

        def show_error(kind: type, error: object, lines: list[str]) -> None:
            self._error = {"ename": kind.__name__, "evalue": str(error), "traceback": lines}
            send("error", self._error)

        for stream in (lite.stdout_stream, lite.stderr_stream):
            stream.publish_stream_callback = lambda name, text: send(
                "stream", {"name": name, "text": text}
            )
        shell.display_pub.display_data_callback = display("display_data")
        shell.display_pub.update_display_data_callback = display("update_display_data")
        shell.display_pub.clear_output_callback = lambda wait: send("clear_output", {"wait": wait})
        shell.displayhook.publish_execution_result = lambda count, data, metadata: send(
            "execute_result", {"execution_count": count, "data": data, "metadata": metadata or {}}
        )
        shell.send_comm = lambda kind, content, metadata, _, buffers: send(
            kind, content, metadata, buffers
        )
        shell._showtraceback = show_error
        shell.Completer.use_jedi = False
        shell.register_magic_function(_no_pip, "line", "pip")
        builtins.input = _no_input


def _json(value: object) -> str:
    try:
        return json.dumps(value, allow_nan=False)
    except (TypeError, ValueError):  # Bytes, NaN, dates and the like.
        return json.dumps(import_module("pyodide_kernel.jsonutil").json_clean(value))


def _about() -> Message:
    language = {"name": "python", "mimetype": "text/x-python", "file_extension": ".py"}
    return {
        "protocol_version": "5.3",
        "implementation": "pyodide",
        "implementation_version": import_module("pyodide").__version__,
        "language_info": language | {"version": sys.version.split()[0]},
        "banner": "",
        "help_links": [],
    }


def _no_pip(_: str) -> None:
    print("This site cannot install packages. It has nbgames, NumPy, openpyxl and ipywidgets.")


def _no_input(prompt: object = "") -> NoReturn:
    raise RuntimeError("input() cannot ask on this site. Put the value in the code: name = 'Ada'")
