"""A live preview on loopback. A broken edit shows its error over the last good site."""

import json
import threading
import uuid
from collections.abc import Callable
from contextlib import suppress
from functools import partial
from http import HTTPStatus
from http.server import SimpleHTTPRequestHandler, ThreadingHTTPServer
from pathlib import Path
from typing import Any
from urllib.parse import urlsplit

import watchfiles

from ballotscore.config.discover import find_configs
from ballotscore.errors import InputError, refuse
from ballotscore.publish import cache, disk
from ballotscore.publish.build import build

_POLL = "/.ballotscore/poll"
_SCRIPT = """<script>
(async ({version, error}) => {
  if (error) {
    const box = document.body.appendChild(document.createElement("pre"));
    box.id = "bs-error";
    box.role = "alert";
    box.textContent = "The last edit was not built.\\n\\n" + error;
    box.style = "position:fixed;inset:auto 0 0;z-index:99;margin:0;padding:16px;max-height:60vh;" +
      "overflow:auto;white-space:pre-wrap;font:14px monospace;background:#7a1111;color:#fff";
  }
  // Hidden tabs do not wait, or a few of them would use up the browser's connections.
  for (;;) {
    const now = document.hidden ? null
      : await fetch("POLL?" + version).then((reply) => reply.text(), () => null);
    if (now && now !== version) return location.reload();
    if (!now) await new Promise((resume) => setTimeout(resume, 300));
  }
})(STATE);
</script>""".replace("POLL", _POLL)


class _State:
    def __init__(self) -> None:
        self.changed = threading.Condition()
        self.version = uuid.uuid4().hex
        self.error = ""

    def announce(self, error: str) -> None:
        with self.changed:
            self.version, self.error = uuid.uuid4().hex, error
            self.changed.notify_all()

    def script(self) -> bytes:
        state = json.dumps({"version": self.version, "error": self.error})
        return _SCRIPT.replace("STATE", state.replace("<", "\\u003c")).encode()


class _Handler(SimpleHTTPRequestHandler):
    def __init__(self, state: _State, *args: Any, **options: Any) -> None:
        self.state = state
        with suppress(ConnectionError):  # the browser left while it waited
            super().__init__(*args, **options)

    def do_GET(self) -> None:
        url, state = urlsplit(self.path), self.state
        # Another site could point its own name at this port, and read an unpublished preview.
        if urlsplit(f"//{self.headers['Host']}").hostname not in ("127.0.0.1", "localhost"):
            return self.send_error(HTTPStatus.FORBIDDEN)
        if url.path == _POLL:
            with state.changed:
                state.changed.wait_for(lambda: state.version != url.query, timeout=30)
            return self._send(HTTPStatus.OK, state.version.encode())
        script = state.script()  # before the page is read, so that it is never the newer of the two
        path = Path(self.translate_path(self.path), "index.html" if url.path[-1:] == "/" else "")
        if path.suffix == ".html" and path.is_file():
            return self._send(HTTPStatus.OK, path.read_bytes() + script)
        if not path.exists():
            page = b"<!doctype html><title>Not found</title><p>No page here. <a href=/>Home</a></p>"
            return self._send(HTTPStatus.NOT_FOUND, page + script)
        del self.headers["If-Modified-Since"]  # two builds can fall in the same second
        return super().do_GET()

    def _send(self, status: HTTPStatus, body: bytes) -> None:
        self.send_response(status)
        self.send_header("Content-Type", "text/html; charset=utf-8")
        self.send_header("Content-Length", str(len(body)))
        self.end_headers()
        self.wfile.write(body)

    def end_headers(self) -> None:
        self.send_header("Cache-Control", "no-store")
        super().end_headers()

    def log_message(self, format: str, *args: Any) -> None:
        pass


def serve(root: Path, election: str | None, port: int, say: Callable[..., None]) -> None:
    find_configs(root, election)
    state = _State()
    try:
        server = ThreadingHTTPServer(
            ("127.0.0.1", port), partial(_Handler, state, directory=root / "site")
        )
    except OSError as error:
        raise refuse(f"port {port}", f"{error.strerror}.", "Choose another with --port.") from error

    def rebuild(*, quietly: bool = False) -> None:
        try:
            built = build(root, election)
        except InputError as error:
            if str(error) != state.error:
                say(str(error), "Still serving the last good site.")
                state.announce(str(error))
            return
        if built.changed or state.error:
            state.announce("")
        if built.changed or not quietly:
            say(*built.lines())

    def matters(_: watchfiles.Change, path: str) -> bool:
        top = "".join(Path(path).relative_to(root).parts[:1])
        ours = top in ("site", cache.FOLDER) or path.endswith(disk.PARTIAL)
        return not ours and not top.startswith(".")

    with server, suppress(KeyboardInterrupt):
        threading.Thread(target=server.serve_forever, daemon=True).start()
        started = False
        # The first, empty, round comes once the watch is set, so no edit can fall before it.
        for changes in watchfiles.watch(
            root, watch_filter=matters, step=20, rust_timeout=100, yield_on_timeout=True
        ):
            if changes or not started:
                rebuild(quietly=started)
            if not started:
                say(f"Serving on http://127.0.0.1:{server.server_port}/ (Ctrl+C stops it).")
            started = True
