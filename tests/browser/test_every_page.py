import sys
from pathlib import Path
from urllib.parse import unquote, urljoin, urlsplit

import pytest
from bs4 import BeautifulSoup

from tests.browser.reading import KINDS, PHONE, rows

AXE = Path(sys.prefix, "node_modules/axe-core/axe.min.js")
SERIOUS = """async () => (await axe.run({resultTypes: ['violations']})).violations
    .filter(v => ['serious', 'critical'].includes(v.impact))
    .map(v => `${location.pathname} ${v.id}: ${v.nodes[0].html} ${v.nodes[0].failureSummary}`)"""
SPLIT_NAMES = """() => [...document.querySelectorAll('.bs-data a')].filter(link => {
    const range = new Range();
    range.selectNodeContents(link);
    return range.getClientRects().length > link.textContent.split(/[ -]/).length;
}).map(link => link.textContent)"""


@pytest.mark.parametrize("name", KINDS)
def test_each_kind_of_page_draws_its_charts_and_fits_a_phone(reader, name):
    visitor = reader(name, viewport=PHONE)
    for path, charts in KINDS[name].items():
        page = visitor.open(path)
        assert visitor.charts().count() == charts, path
        assert page.evaluate("document.documentElement.scrollWidth") == PHONE["width"], path
        assert page.evaluate(SPLIT_NAMES) == [], path
        assert page.locator("svg [d*=NaN], svg [transform*=NaN]").count() == 0, path


@pytest.mark.skipif(not AXE.is_file(), reason=f"needs axe-core at {AXE}")
@pytest.mark.parametrize("name", KINDS)
@pytest.mark.parametrize(("scheme", "width"), [("light", 1280), ("dark", 375)])
def test_axe_finds_nothing_serious(reader, name, scheme, width):
    visitor = reader(name, color_scheme=scheme, viewport={"width": width, "height": 800})
    visitor.page.add_init_script(path=AXE)
    assert [fault for path in KINDS[name] for fault in visitor.open(path).evaluate(SERIOUS)] == []


@pytest.mark.parametrize("name", ["real", "deep", "awkward", "mixed", "picks"])
def test_no_link_or_anchor_is_broken(site, name):
    folder = site(name)[1].root / "site"
    files = {
        f"/sub/{p.relative_to(folder).as_posix()}": p for p in folder.rglob("*") if p.is_file()
    }
    pages = {
        url: BeautifulSoup(path.read_text("utf-8"), "html.parser")
        for url, path in files.items()
        if url.endswith("/index.html")
    }
    links = {
        urljoin(url, tag[attribute])
        for url, page in pages.items()
        for attribute in ("href", "xlink:href", "src")
        for tag in page.find_all(attrs={attribute: True})
    }
    reached = set()
    for link in (parts for parts in map(urlsplit, links) if not parts.scheme):
        target = unquote(link.path) + "index.html" * link.path.endswith("/")
        assert target in files
        assert not link.fragment or pages[target].find(id=unquote(link.fragment)), link
        reached.add(target)
    assert pages.keys() <= reached


def test_without_javascript_every_table_is_whole(reader):
    visitor = reader("real", java_script_enabled=False)
    page = visitor.page
    page.goto(visitor.address + "us-2020-president/")
    assert page.locator(".bs-tabs").first.locator("> section:visible").count() == 4
    assert page.locator(".bs-table").last.locator("tbody tr:visible").count() == 51
    assert page.locator(".bs-map:visible a").count() == 51
    assert page.locator(".bs-figure:has(.bs-chart):visible").count() == 0


def test_print_shows_every_tab_and_folded_row(reader):
    page = reader("real").open("us-2016-president/luck/")
    table = page.locator(".bs-tabs .bs-table").first
    assert len(rows(table)) == 15
    page.emulate_media(media="print")
    assert len(rows(table)) == 45
    assert page.locator(".bs-tabs > section:visible").count() == 6
    assert page.locator(".bs-tablist:visible, .bs-save:visible").count() == 0
