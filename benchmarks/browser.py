"""How long a page takes to draw its charts in Chromium, with nothing cached."""

import gzip
import shutil
import statistics
import threading
import time
from functools import partial
from http.server import SimpleHTTPRequestHandler, ThreadingHTTPServer

from playwright.sync_api import sync_playwright

DRAWN = """document.querySelector('.bs-live') && [...document.querySelectorAll('.bs-chart')]
    .every(chart => !chart.clientWidth || chart.dataset.drawn)"""


class _Quiet(SimpleHTTPRequestHandler):
    def log_message(self, *_):
        pass


def drawing_times(site):
    """For each kind of page: the seconds until it is drawn, and its gzipped kilobytes."""
    election = min(path.parent for path in site.glob("*/races"))
    pages = {
        "election": election,
        "race": min(election.glob("races/*")),
        "forecaster": min(election.glob("forecasters/*/")),
        "explorer": election / "explorer",
    }
    server = ThreadingHTTPServer(("127.0.0.1", 0), partial(_Quiet, directory=site))
    threading.Thread(target=server.serve_forever, daemon=True).start()
    with server, sync_playwright() as playwright:
        browser = playwright.chromium.launch(
            executable_path=shutil.which("chromium"), args=["--disable-background-networking"]
        )
        for kind, folder in pages.items():
            times = []
            for _ in range(3):
                page = browser.new_page()
                start = time.perf_counter()
                page.goto(f"http://127.0.0.1:{server.server_port}/{folder.relative_to(site)}/")
                page.wait_for_function(DRAWN)
                times.append(time.perf_counter() - start)
                page.close()
            size = len(gzip.compress((folder / "index.html").read_bytes())) / 1000
            yield kind, statistics.median(times), size
        server.shutdown()
