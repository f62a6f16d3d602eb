"""What a page fetches late, and that nothing waits for it or jumps when it comes."""

from xml.etree import ElementTree

import pytest
from playwright.sync_api import expect

from tests.browser.reading import PHONE, rows

TOPS = """[...document.querySelectorAll("article :is(h2, .bs-table, .bs-save)")]
    .map((each) => each.getBoundingClientRect().top)"""


@pytest.mark.parametrize("viewport", [PHONE, {"width": 1280, "height": 800}], ids=str)
@pytest.mark.parametrize(
    ("name", "path"),
    [
        ("real", "us-2016-president/luck/"),
        ("deep", "wards/races/ward-2/"),
        ("mixed", "mixed/totals/"),
    ],
)
def test_the_page_works_without_vega_and_is_still_when_it_comes(reader, viewport, name, path):
    visitor, held = reader(name, viewport=viewport), []
    visitor.page.route("**/vega.js", lambda route: held.append(route))
    with visitor.page.expect_request("**/vega.js"):
        visitor.page.goto(visitor.address + path)
    expect(visitor.page.locator(".bs-live .bs-finding")).to_be_visible()
    expect(visitor.page.locator(".bs-table:is(.bs-fits, .bs-wide) th button").first).to_be_visible()
    before = visitor.page.evaluate(TOPS)
    assert visitor.charts().count() == 0
    held[0].continue_()
    assert visitor.settled().evaluate(TOPS) == before
    assert visitor.charts().count() > 0


def test_a_table_that_was_cut_filters_sorts_and_unfolds_all_its_rows(reader):
    visitor = reader("heavy")
    board = visitor.project.score().filter(subset="All races")
    for step in ("filter", "sort", "unfold"):
        table = visitor.open("contest/").locator(".bs-board").first
        assert table.get_attribute("data-rest")
        assert len(rows(table)) < 20
        if step == "filter":
            table.get_by_role("searchbox").fill(wanted := board["forecaster"][-1])
        elif step == "sort":
            table.get_by_role("button", name="Forecaster").click()
            wanted = "Entrant 0"
        else:
            table.get_by_role("button", name="Show all 40 rows").click()
            wanted = board["forecaster"][0]
        size = {"filter": 1, "sort": 25, "unfold": 40}[step]
        expect(table.locator("tbody:not(.bs-yardsticks) tr:visible")).to_have_count(size)
        assert rows(table)[0][1] == wanted


def test_charts_maps_and_the_explorer_fetch_what_the_page_left_out(reader):
    visitor = reader("heavy")
    page = visitor.open("contest/")
    assert (visitor.charts().count(), page.locator(".bs-map a:has(path)").count()) == (1, 60)
    assert (
        "data-scores" not in (visitor.project.root / "site/contest/explorer/index.html").read_text()
    )
    page = visitor.open("contest/explorer/#subset=part-1")
    board = visitor.project.score().filter(subset="Part 1")
    assert [row[1] for row in rows(page.locator(".bs-board"))] == board["forecaster"].to_list()


def test_a_long_leaderboards_picture_has_its_header_on_top_and_says_what_it_lacks(reader):
    visitor = reader("heavy", viewport={"width": 1280, "height": 400})
    board = visitor.open("contest/").locator(".bs-board").first
    board.get_by_role("button", name="Rank").click()
    expect(board.locator("tbody:not(.bs-yardsticks) tr:visible")).to_have_count(25)
    picture = ElementTree.parse(visitor.save(board.get_by_role("button", name="SVG")))
    heights = {each.text: float(each.get("y")) for each in picture.findall(".//{*}text")}
    assert heights["Forecaster"] < heights[rows(board)[0][1]]
    assert "25 of 40 rows are shown." in heights
