"""A live preview on loopback. A broken edit shows its error over the last good site."""

import json
import mimetypes
import re
import sys
import tempfile
import threading
import time
import traceback
import uuid
from collections.abc import Callable
from contextlib import suppress
from functools import partial
from http import HTTPStatus
from http.server import SimpleHTTPRequestHandler, ThreadingHTTPServer
from io import BytesIO
from pathlib import Path
from typing import Any, BinaryIO
from urllib.parse import quote, unquote

import watchfiles

from ballotscore import worker
from ballotscore.errors import InputError, refuse
from ballotscore.files import digest
from ballotscore.publish.build import Built, exclusive
from ballotscore.publish.reports import all_generated
from ballotscore.publish.site import MODULES
from ballotscore.publish.snapshot import Snapshot

_INPUTS = ("config", "data", "templates", "mkdocs.yml")
_NOT_FOUND = b"<!doctype html><title>Not found</title><p>No page here. <a href=/>Home</a></p>"
_NO_SITE = "There is no site to serve until that is mended."
_TYPES = mimetypes.MimeTypes()
"""Python's own table. The module's functions would ask the registry on Windows."""
_POLL = "/.ballotscore/poll"
_SCRIPT = f"<script type=module>{Path(__file__).with_name('reload.js').read_text()}</script>"


class _Server(ThreadingHTTPServer):
    allow_reuse_address = sys.platform != "win32"  # where it would let two servers share a port


class _State:
    def __init__(self, site: Snapshot) -> None:
        self.site = site
        self.changed = threading.Condition()
        self.version = uuid.uuid4().hex
        self.error = ""

    def announce(self, error: str) -> None:
        with self.changed:
            self.version, self.error = uuid.uuid4().hex, error
            self.changed.notify_all()

    def script(self) -> bytes:
        state = json.dumps({"version": self.version, "error": self.error})
        data = state.replace("<", "\\u003c")
        return f'<script id="bs-state" type="application/json">{data}</script>{_SCRIPT}'.encode()


class _Handler(SimpleHTTPRequestHandler):
    protocol_version = "HTTP/1.1"
    disable_nagle_algorithm = True

    def __init__(self, state: _State, *args: Any, **options: Any) -> None:
        self.state = state
        with suppress(ConnectionError):  # the browser left while it waited
            super().__init__(*args, **options)

    def send_head(self) -> BytesIO | BinaryIO | None:
        (address, _, query), state = self.path.partition("?"), self.state
        # Another site could point its own name at this port, and read an unpublished preview.
        if not re.fullmatch(r"(127\.0\.0\.1|localhost)(:\d+)?", self.headers.get("Host", "")):
            return self._reply(HTTPStatus.FORBIDDEN, b"Use the address 127.0.0.1 or localhost.")
        if address == _POLL:
            with state.changed:
                state.changed.wait_for(lambda: state.version != query, timeout=30)
            return self._reply(HTTPStatus.OK, state.version.encode())
        script = state.script()  # before the page is read, so that it is never the newer of the two
        path = unquote(address).removeprefix("/") + "index.html" * address.endswith("/")
        if f"{path}/index.html" in state.site.files:
            self.send_response(HTTPStatus.FOUND)
            self.send_header("Location", f"/{quote(path)}/")
            self.send_header("Content-Length", "0")
            self.end_headers()
            return None
        if (body := state.site.read(path)) is None:
            return self._reply(HTTPStatus.NOT_FOUND, _NOT_FOUND + script)
        if path.endswith(".html"):
            return self._reply(HTTPStatus.OK, body + script)
        return self._reply(
            HTTPStatus.OK, body, _TYPES.guess_type(path)[0] or "application/octet-stream"
        )

    def _reply(
        self, status: HTTPStatus, body: bytes, kind: str = "text/html; charset=utf-8"
    ) -> BytesIO | None:
        # By content, as two builds can fall in one second. The browser then keeps Vega compiled.
        tag = f'"{digest(body)}"'
        same = status == HTTPStatus.OK and self.headers["If-None-Match"] == tag
        self.send_response(HTTPStatus.NOT_MODIFIED if same else status)
        self.send_header("Content-Type", kind)
        self.send_header("Content-Length", str(len(body)))
        self.send_header("Cache-Control", "no-cache")
        self.send_header("ETag", tag)
        self.end_headers()
        return None if same else BytesIO(body)

    def log_message(self, format: str, *args: Any) -> None:
        pass


class _Builder:
    def __init__(
        self, site: Snapshot, build: Callable[[], Built], say: Callable[..., None]
    ) -> None:
        self.root, self.build, self.say = site.root, build, say
        self.state = _State(site)
        self.last = (0.0, 0.0)
        """When the last build began and ended."""
        self.saved_during: dict[Path, bool] = {}

    def rebuild(self, *, quietly: bool) -> None:
        began, error, lines = time.time(), "", []
        try:
            with exclusive(self.root):
                built, changed = self.build(), self.state.site.take()
            if changed or self.state.error:
                self.state.announce("")
                lines = built.lines()
            elif not quietly:
                lines = built.lines()
        except InputError as refusal:
            error = str(refusal)
        except KeyboardInterrupt:
            raise
        except BaseException:  # a hook's sys.exit and a panic in polars are no `Exception`
            error = traceback.format_exc()
        self.last = began, time.time()
        if error and error != self.state.error:
            if not self.state.site.files:
                self.state.site.take()
            self.state.announce(error)
            shown = "Still serving the last good site." if self.state.site.files else _NO_SITE
            lines = [error, shown]
        self.say(*lines)  # even with nothing to say, since that ends the progress bar

    def is_watched(self, _: watchfiles.Change, path: str) -> bool:
        parts = Path(path).relative_to(self.root).parts
        hidden = any(part.startswith(".") or part == "__pycache__" for part in parts)
        return bool(parts) and parts[0] != "site" and not hidden

    def is_mended(self, changes: set[tuple[watchfiles.Change, str]]) -> bool:
        reports = self.root / "reports"
        return bool(self.state.error) and any(Path(x).is_relative_to(reports) for _, x in changes)

    def is_echo(self, changed: set[str]) -> bool:
        """Whether the last build made all of these changes itself."""
        reports, others = [], []
        for path in map(Path, changed):
            top, *rest = path.relative_to(self.root).parts
            if top == "reports":
                reports.append("/".join(rest))
            else:
                others.append(top not in _INPUTS and self._written_by_a_plugin(path))
        return all(others) and (not reports or all_generated(self.root / "reports", reports))

    def _written_by_a_plugin(self, path: Path) -> bool:
        """Saved during a build, twice running. Once may be the author's doing."""
        during = False
        with suppress(OSError):
            during = self.last[0] <= path.stat().st_mtime <= self.last[1]
        before, self.saved_during[path] = self.saved_during.get(path, False), during
        return before and during


def serve(root: Path, build: Callable[[], Built], port: int, say: Callable[..., None]) -> None:
    with tempfile.TemporaryDirectory(ignore_cleanup_errors=True) as folder:
        _serve(_Builder(Snapshot(root, Path(folder)), build, say), port)


def _serve(builder: _Builder, port: int) -> None:
    root, say = builder.root, builder.say
    try:
        server = _Server(("127.0.0.1", port), partial(_Handler, builder.state))
    except OSError as error:
        raise refuse(f"port {port}", f"{error.strerror}.", "Choose another with --port.") from error
    rounds = watchfiles.watch(
        root,
        watch_filter=builder.is_watched,
        step=10,
        rust_timeout=100,
        yield_on_timeout=True,
        ignore_permission_denied=True,
    )
    with server, suppress(KeyboardInterrupt):
        threading.Thread(target=server.serve_forever, daemon=True).start()
        next(rounds)  # comes once the watch is set, so that no edit can fall before it
        builder.rebuild(quietly=False)
        say(f"Serving on http://127.0.0.1:{server.server_port}/ (Ctrl+C stops it).")
        # A first build that found nothing to do has loaded no library, and the first edit would.
        loading = worker.start(worker.load, *MODULES)
        worker.load("ballotscore.pages.election", "ballotscore.publish.selections")
        loading()
        for changes in rounds:
            # A generated page that is put back as it was looks like an echo, and mends an error.
            if changes and (
                builder.is_mended(changes) or not builder.is_echo({x for _, x in changes})
            ):
                builder.rebuild(quietly=True)
