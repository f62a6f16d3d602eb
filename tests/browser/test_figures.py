"""A figure can leave the site: saved, copied, linked to or embedded."""

import re
import struct
from xml.etree import ElementTree

import pytest
from playwright.sync_api import expect

CLIPBOARD = {"permissions": ["clipboard-read", "clipboard-write"]}


def copied(figure, name):
    figure.get_by_role("button", name=name, exact=True).click()
    expect(figure.get_by_role("status")).to_contain_text("Copied")
    return figure.page.evaluate("navigator.clipboard.readText()")


@pytest.mark.parametrize(
    ("name", "word"), [("bars", "Kansas (Senate)"), ("map", "FL"), ("leaderboard", "−8.95")]
)
def test_a_saved_figure_has_its_title_credit_date_and_status(reader, name, word):
    visitor = reader("names")
    figure = visitor.open("us-2026-midterms/").locator(f"#figure-{name}-1")
    svg = ElementTree.parse(visitor.save(figure.get_by_role("button", name="SVG"))).getroot()
    text = " ".join(" ".join(svg.itertext()).split())
    title = figure.locator("figcaption b, caption").text_content()
    for part in (word, title, "3 Nov 2026", "12 House races have no result", "Forecasts: "):
        assert part in text
    png = visitor.save(figure.get_by_role("button", name="PNG")).read_bytes()
    size = tuple(2 * int(svg.get(side)) for side in ("width", "height"))
    assert (png[1:4], struct.unpack(">II", png[16:24])) == (b"PNG", size)


def test_a_copied_leaderboard_has_numbers_and_no_formula(reader):
    figure = reader("real", **CLIPBOARD).open("us-2020-president/").locator(".bs-board").first
    assert copied(figure, "Copy table").splitlines()[1].split("\t")[:3] == [
        "1",
        "The Economist",
        "-7.50",
    ]
    figure = reader("awkward", **CLIPBOARD).open("vote/").locator(".bs-board").first
    assert "\t'=1+1\t" in copied(figure, "Copy table")


def test_a_figures_link_opens_its_tab(reader):
    visitor = reader("real", **CLIPBOARD)
    page = visitor.open("us-2020-president/")
    page.get_by_role("tab", name="Against PredictIt").click()
    figure = page.get_by_role("tabpanel", name="Against PredictIt").locator(".bs-figure")
    friend = reader("real").open(copied(figure, "Link").removeprefix(visitor.address))
    expect(friend.locator(".bs-bars:visible figcaption")).to_contain_text("PredictIt")
    expect(friend.locator(".bs-bars:visible")).to_be_in_viewport()


def test_an_embedded_figure_shows_alone_with_its_credit(reader):
    visitor = reader("real", **CLIPBOARD)
    page = visitor.open("us-2020-president/races/ga/")
    snippet = copied(page.locator("#figure-bars-1"), "Embed")
    page.evaluate("snippet => document.querySelector('article').innerHTML = snippet", snippet)
    frame = page.frame_locator("iframe")
    expect(frame.locator(".bs-chart svg")).to_be_visible()
    expect(frame.locator(".bs-figure:visible")).to_contain_text(
        re.compile("^Georgia · 2020.*Forecasts: ")
    )
    assert frame.locator("html").evaluate("page => page.scrollHeight <= innerHeight")
    assert frame.locator("header:visible, h1:visible, table:visible").count() == 0
