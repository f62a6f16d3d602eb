"""How soon a page shows, works and has its charts in Chromium, with nothing cached."""

import gzip
import mimetypes
import shutil
import statistics
import threading
from contextlib import suppress
from functools import cache, partial
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from typing import NamedTuple

from playwright.sync_api import sync_playwright

# Lighthouse's mid-range phone: a quarter of the speed, on 1.6 Mbit/s with 150 ms of delay.
PHONE = {"viewport": {"width": 412, "height": 823}, "is_mobile": True, "has_touch": True}
NETWORK = {"offline": False, "latency": 150, "downloadThroughput": 2e5, "uploadThroughput": 9e4}
WATCH = """
window.seen = {moved: 0};
new PerformanceObserver((list) => list.getEntries().forEach((shift) => seen.moved += shift.value))
    .observe({type: "layout-shift"});
const timer = setInterval(() => {
    if (!document.querySelector(".bs-live")) return;
    seen.live ??= performance.now();
    const charts = [...document.querySelectorAll(".bs-chart")];
    if (charts.some((chart) => chart.clientWidth && !chart.dataset.drawn)) return;
    seen.drawn = performance.now();
    seen.shown = performance.getEntriesByName("first-contentful-paint")[0]?.startTime;
    if (seen.shown) clearInterval(timer);
}, 20);
"""


class Timing(NamedTuple):
    shown: float
    """Seconds until the finding and the tables are painted."""
    live: float
    """Until tabs and filters work."""
    drawn: float
    moved: float
    """Cumulative layout shift. Under 0.1 counts as good."""
    kilobytes: float

    def __str__(self):
        times = f"shown {self.shown:.2f} s, working {self.live:.2f} s, drawn {self.drawn:.2f} s"
        return f"{times}; shift {self.moved:.3f}; {self.kilobytes:.0f} KB gzipped"


@cache
def _gzipped(path):
    return gzip.compress(path.read_bytes())


class _Pages(BaseHTTPRequestHandler):
    """Compresses, as GitHub Pages does."""

    protocol_version, disable_nagle_algorithm = "HTTP/1.1", True

    def __init__(self, site, *arguments):
        self.site = site
        with suppress(ConnectionError):
            super().__init__(*arguments)

    def do_GET(self):
        path = self.site / (self.path[1:] + "index.html" * self.path.endswith("/"))
        body = _gzipped(path)
        self.send_response(200)
        self.send_header("Content-Type", mimetypes.guess_type(path)[0])
        self.send_header("Content-Encoding", "gzip")
        self.send_header("Content-Length", str(len(body)))
        self.end_headers()
        self.wfile.write(body)

    def log_message(self, *_):
        pass


def _visit(browser, address, phone):
    page = browser.new_page(**(PHONE if phone else {}))
    if phone:
        tools = page.context.new_cdp_session(page)
        tools.send("Network.enable")
        tools.send("Network.emulateNetworkConditions", NETWORK)
        tools.send("Emulation.setCPUThrottlingRate", {"rate": 4})
    page.add_init_script(WATCH)
    page.goto(address, wait_until="commit")
    page.wait_for_function("window.seen?.shown", timeout=120_000)
    seen = page.evaluate("seen")
    page.close()
    return [*(seen[name] / 1000 for name in ("shown", "live", "drawn")), seen["moved"]]


def page_timings(site, *, phone=False):
    """For each kind of page of the newest election: the median of three visits."""
    election = max(path.parent for path in site.glob("*/races"))
    pages = {
        "election": [election],
        "race": election.glob("races/*"),
        "forecaster": election.glob("forecasters/*/"),
        "totals": election.glob("totals"),
        "region": site.glob("regions/*/"),
        "explorer": election.glob("explorer"),
    }
    server = ThreadingHTTPServer(("127.0.0.1", 0), partial(_Pages, site))
    threading.Thread(target=server.serve_forever, daemon=True).start()
    with server, sync_playwright() as playwright:
        browser = playwright.chromium.launch(
            executable_path=shutil.which("chromium"), args=["--disable-background-networking"]
        )
        for kind, folders in pages.items():
            if folder := min(folders, default=None):
                address = f"http://127.0.0.1:{server.server_port}/{folder.relative_to(site)}/"
                visits = [_visit(browser, address, phone) for _ in range(3)]
                size = len(_gzipped(folder / "index.html")) / 1000
                yield kind, Timing(*map(statistics.median, zip(*visits, strict=True)), size)
        server.shutdown()
