"""Chromium, and a loopback server that holds each site under a sub-path."""

import shutil
import subprocess
import sys
import threading
from functools import cache, partial
from http.server import SimpleHTTPRequestHandler, ThreadingHTTPServer
from pathlib import Path
from unittest import mock

import pytest
from playwright.sync_api import sync_playwright

from tests.browser.reading import Reader
from tests.pages import synthetic
from tests.pages.translation import translated
from tests.support import copy_bundled

OFFLINE = [
    "--disable-background-networking",
    "--host-resolver-rules=MAP * ~NOTFOUND, EXCLUDE 127.0.0.1",
]
BUILDERS = {"mkdocs": ["mkdocs", "build", "--strict"], "zensical": ["zensical", "build"]}


def _instant(root, address):
    project = copy_bundled(root, "us-2020-president")
    Path(root, "mkdocs.yml").write_text(
        f"INHERIT: reports/.mkdocs.yml\nsite_name: Instant\nsite_url: {address}\n"
        "theme: {features: [navigation.instant]}\n"
    )
    return project


def _names(root):
    """Every bundled election, and a synthetic one whose names are hard to type."""
    copy_bundled(root)
    races = ["Köln I", "Köln II", "München-Ost", "Berlin-Mitte", "King\u2019s Lynn"]
    races += [f"Ward {n}" for n in range(12)]
    chances = {
        f"FiveThirtyEight model, {kind}": {"2015-05-05": [p] * 17}
        for kind, p in (("Lite", 0.6), ("Deluxe", 0.7))
    }
    chances["constructor"] = {"2015-05-05": [0.8] * 17}
    return synthetic.election(root, chances, ["Ash"] * 17, races=races, date="2015-05-07")


def _heavy(root):
    """Its pages are taken to be too heavy, so that parts of them go into files."""
    with mock.patch("ballotscore.pages.overflow.PAGE_BYTES", 25_000):
        (project := synthetic.contest(root, 40, 60)).build()
    return project


PROJECTS = {
    "heavy": lambda root, _: _heavy(root),
    "names": lambda root, _: _names(root),
    "real": lambda root, _: copy_bundled(root, "us-2016-president", "us-2020-president"),
    "deep": lambda root, _: synthetic.deep(root),
    "awkward": lambda root, _: synthetic.awkward(root),
    "instant": _instant,
    "translated": lambda root, _: translated(root),
    "mixed": lambda root, _: synthetic.mixed(root, 1),
    "picks": lambda root, _: synthetic.mixed(root, 2, kinds=("picks", "shares", "shares")),
    "ties": lambda root, _: synthetic.ties(root),
}


class _Quiet(SimpleHTTPRequestHandler):
    def log_message(self, *_):
        pass


@pytest.fixture(scope="session")
def site(tmp_path_factory):
    """Gives the address and the Project of a site, which is built when first asked for."""
    served = tmp_path_factory.mktemp("sites")

    @cache
    def built(name, builder="ballotscore"):
        root = served / builder / name
        address = f"http://127.0.0.1:{server.server_port}/{builder}/{name}/site/"
        project = PROJECTS[name](root, address)
        if builder in BUILDERS:
            project.generate()
            command = [sys.executable, "-m", *BUILDERS[builder]]
            done = subprocess.run(command, cwd=root, capture_output=True, text=True, check=False)
            assert done.returncode == 0, done.stdout + done.stderr
        else:
            project.build()
        return address, project

    with ThreadingHTTPServer(("127.0.0.1", 0), partial(_Quiet, directory=served)) as server:
        threading.Thread(target=server.serve_forever, daemon=True).start()
        yield lambda name, builder="ballotscore": built(name, builder)
        server.shutdown()


@pytest.fixture(scope="module")
def chromium():
    """Not kept for longer, as Playwright's event loop would get in the way of other tests."""
    if not (path := shutil.which("chromium") or shutil.which("chromium-browser")):
        pytest.skip("needs Chromium on PATH")
    with sync_playwright() as playwright:
        yield playwright.chromium.launch(executable_path=path, args=OFFLINE)


@pytest.fixture
def reader(chromium, site):
    """Opens a browser on a site. Any warning, dialog or outside request fails the test."""
    readers = []

    def make(name, builder="ballotscore", **options):
        context = chromium.new_context(**{"viewport": {"width": 1280, "height": 800}} | options)
        readers.append(Reader(context.new_page(), *site(name, builder)))
        return readers[-1]

    yield make
    for each in readers:
        each.page.context.close()
    assert [fault for each in readers for fault in each.faults] == []
