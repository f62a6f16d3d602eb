"""`serve` on loopback, watched by a real browser. All data is synthetic."""

import re
import shutil
import socket
import sys
import time
from contextlib import closing, contextmanager
from http.client import HTTPConnection
from types import SimpleNamespace

import pytest
from playwright.sync_api import expect, sync_playwright

from ballotscore import Project
from ballotscore.publish.build import exclusive
from tests.publish.projects import MODEL, append, press_ctrl_c, replace, started, until, with_hook
from tests.support import run, write

# The command, with each build counted, and a fault of ours on demand.
WATCHED = """
import pathlib
from ballotscore.cli import main
from ballotscore import Project

def build(*arguments, real=Project.build):
    with open(".builds", "a") as file:
        file.write("x")
    if pathlib.Path("fault").exists():
        raise ZeroDivisionError("synthetic fault")
    return real(*arguments)

Project.build = build
main()
"""


@contextmanager
def serving(root, *arguments):
    log = root.parent / "log"
    command = [sys.executable, "-c", WATCHED, "serve", "--port", "0"]
    with log.open("w") as file, started(root, *arguments, command=command, stderr=file) as process:
        port = int(until(lambda: re.search(r"127\.0\.0\.1:(\d+)/", log.read_text()), process)[1])

        def get(path, **headers):
            with closing(HTTPConnection("127.0.0.1", port)) as connection:
                connection.request("GET", path, headers=headers)
                reply = connection.getresponse()
                reply.text = reply.read().decode()
                return reply

        def shows(path, text):
            return until(lambda: text in get(path).text, process)

        yield SimpleNamespace(process=process, port=port, log=log, get=get, shows=shows)


@pytest.fixture
def tab():
    if not (chromium := shutil.which("chromium")):
        pytest.skip("needs chromium on PATH")
    with sync_playwright() as playwright:
        browser = playwright.chromium.launch(executable_path=chromium)
        yield browser.new_page()
        browser.close()


def test_edits_reload_the_browser_and_a_broken_one_shows_its_error(root, tab):
    def sees(text, where="body"):
        expect(tab.locator(where)).to_contain_text(text, timeout=60_000)

    model = root / "data/mayor/model.csv"
    with serving(root) as server:
        tab.goto(f"http://127.0.0.1:{server.port}/mayor/races/north/")
        append(root / "config/mayor.yml", "subsets: {Uplands: {races: [North]}}\n")
        sees("Uplands")
        replace(model, "0.8", "0.93")
        sees("93")
        block = '{% extends "default/race.md" %}{% block footer %}Our footer{% endblock %}'
        write(root, {"templates/race.md": block})
        sees("Our footer")

        replace(model, "0.93", "</script>")
        sees("data/mayor/model.csv, line 2", "#bs-error")
        sees("'</script>'", "#bs-error")
        sees("Our footer")
        replace(model, "</script>", "0.93")
        expect(tab.locator("#bs-error")).to_have_count(0, timeout=60_000)

        write(root, {"reports/about.md": "# Who we are\n"})
        sees("Who we are")
        press_ctrl_c(server.process)
        assert server.process.wait() == 0
    log = server.log.read_text()
    assert "Still serving the last good site." in log and "Traceback" not in log


def test_it_outlives_a_bad_start_and_an_unexpected_exception(root):
    replace(root / "data/mayor/model.csv", "0.8", "1.2")
    with serving(root, "mayor") as server:
        assert "model.csv, line 2" in server.get("/").text
        replace(root / "data/mayor/model.csv", "1.2", "0.8")
        server.shows("/races/north/", "bs-finding")
        (root / "fault").touch()
        server.shows("/", "ZeroDivisionError: synthetic fault")
        assert "bs-finding" in server.get("/").text
        (root / "fault").unlink()
        replace(root / "config/mayor.yml", "title: Synthetic", "title: Mended")
        server.shows("/", "Mended mayor")
        server.shows("/", '"error": ""')


def test_what_a_build_writes_starts_no_other_build(root):
    with_hook(root, "def on_post_build(**_):\n    open('hook.log', 'a').write('built')\n")
    write(root, {"hook.log": ""})
    assert run(root, "generate").returncode == 0
    with serving(root) as server:
        # It takes a second build to learn who writes hook.log.
        until(lambda: (root / "hook.log").read_text() == "built" * 2, server.process)
        for edit, chance in enumerate(["0.91", "0.92"], 1):
            write(root, {".saved": MODEL.replace("0.8", chance)})
            (root / ".saved").replace(root / "data/mayor/model.csv")
            server.shows("/mayor/downloads/forecasts.csv", chance)
            time.sleep(0.5)  # room for a needless build to begin; a slow machine cannot fail here
            assert len((root / ".builds").read_text()) == 2 + edit


def test_it_serves_only_the_site_and_only_under_its_own_name(root):
    with serving(root) as server:
        assert server.get("/", Host="example.org").status == 403
        assert server.get("/", Host=f"localhost:{server.port}").status == 200
        for path in ("/../mkdocs.yml", "/%2e%2e/mkdocs.yml", "/assets/", "/%00", "/" + "x" * 999):
            assert server.get(path).status == 404, path
        assert server.get("/mayor").headers["Location"] == "/mayor/"
        script = server.get(path := "/assets/ballotscore/site.js")
        assert "javascript" in script.headers["Content-Type"]
        known = {"If-None-Match": script.headers["ETag"]}
        assert server.get(path, **known).status == 304
        write(root, {"templates/assets/site.js": "// ours"})
        server.shows(path, "// ours")
        assert server.get(path, **known).status == 200
    assert "Traceback" not in server.log.read_text()


def test_a_port_in_use_is_explained(root):
    with socket.create_server(("127.0.0.1", 0)) as taken:
        done = run(root, "serve", "--port", taken.getsockname()[1])
    assert done.returncode == 1
    assert "Choose another with --port." in done.stderr


def test_another_commands_build_neither_breaks_the_preview_nor_hides_a_save(root):
    with serving(root) as server:
        assert run(root, "build", "mayor").returncode == 0
        assert server.get("/mayor/races/north/").status == 200
        before = server.get("/.ballotscore/poll?0").text
        with exclusive(root):  # so that this build comes first
            append(root / "config/mayor.yml", "subsets: {Uplands: {races: [North]}}\n")
            Project(root).build()
        server.shows("/mayor/", "Uplands")
        assert server.get("/.ballotscore/poll?0").text != before


def test_restoring_a_generated_page_clears_its_error(root):
    with serving(root) as server:
        original = (page := root / "reports/mayor/index.md").read_bytes()
        page.write_bytes(original + b"Edited")
        server.shows("/", "reports/mayor/index.md")
        page.write_bytes(original)
        server.shows("/", '"error": ""')


def test_no_last_good_site_is_claimed_where_there_is_none(root):
    shutil.rmtree(root / "site", ignore_errors=True)
    append(root / "config/mayor.yml", "nonsense: 1\n")
    with serving(root) as server:
        assert "no site to serve" in server.log.read_text()
        assert "last good" not in server.log.read_text()


def test_the_type_of_a_script_is_not_the_systems_to_say(root, monkeypatch):
    spoilt = "import mimetypes; mimetypes.add_type('text/plain', '.js')"
    monkeypatch.setitem(globals(), "WATCHED", spoilt + WATCHED)
    with serving(root) as server:
        assert "javascript" in server.get("/assets/ballotscore/site.js").headers["Content-Type"]
