import re

import pytest
from playwright.sync_api import expect

from tests.browser.reading import PHONE, UNCOVERED, rows

COLOR = re.compile("^#")


@pytest.mark.parametrize("name", ["real", "instant"])
def test_links_lead_from_the_home_page_to_drawn_charts(reader, name):
    visitor = reader(name)
    page = visitor.open()
    page.evaluate("window.sameDocument = true")
    body = page.locator("article")
    title = "2020 US presidential election"
    visitor.follow(body.get_by_role("link", name=title), title)
    assert visitor.charts().count() == 1
    visitor.follow(body.locator("tr[data-code=AZ] a"), "Arizona")
    visitor.follow(body.locator("[rel=next]"), "Arkansas")
    assert visitor.charts().count() == 1
    visitor.follow(body.get_by_role("link", name="PredictIt"), "PredictIt")
    assert visitor.charts().count() == 1
    assert page.locator(".bs-save").count() == 2
    assert page.evaluate("'sameDocument' in window") == (name == "instant")
    expect(page.locator(".bs-chart .mark-line path").last).to_have_attribute("stroke", COLOR)
    visitor.follow(body.locator(".bs-map a", has_text="Ohio"), "Ohio")


def test_the_explorer_works_after_instant_navigation(reader):
    visitor = reader("instant")
    page = visitor.open("us-2020-president/")
    visitor.follow(page.locator("article a", has_text="Explore the races"), "Explore the races")
    page.locator(".bs-map a", has_text="Florida").click()
    expect(page.locator(".bs-status")).to_contain_text("50 of 51")
    assert page.url.endswith("/explorer/#except=fl")


def test_a_phone_reaches_georgia_in_every_election_from_the_home_page(reader):
    page = reader("names", viewport=PHONE, has_touch=True).open()
    page.get_by_role("link", name="Find your state").tap()
    page.locator(".bs-map a", has_text="Georgia").first.tap()
    expect(page.locator("article h1")).to_have_text("Georgia")
    years = {title[:4] for title in page.locator("article h2").all_inner_texts()}
    assert years == {"2016", "2020", "2024", "2026"}


def test_search_finds_a_state_by_name_and_by_code(reader):
    visitor = reader("real")
    visitor.open()
    wanted = {"Georgia": "ga", "AZ": "az", "IN": "in", "ME": "me", "OR": "or", "new mex": "nm"}
    for words, code in wanted.items():
        expect(visitor.search(words).first).to_have_attribute(
            "href", re.compile(f"/regions/{code}/")
        )


def test_search_puts_the_exact_name_first(reader):
    visitor = reader("names")
    visitor.open()
    wanted = {
        "Ohio 12": "Ohio 12",
        "Köln I": "Köln I ·",
        "Koln": "Köln I",
        "koeln ii": "Köln II ·",
        "midterms": "2026 US midterm elections",
    }
    for words, title in wanted.items():
        expect(visitor.search(words).first).to_contain_text(title)


def test_a_race_is_marked_in_the_nav_under_its_election(reader):
    page = reader("real").open("us-2020-president/races/az/")
    marked = page.locator(".md-nav--primary a.md-nav__link--active:visible")
    assert marked.all_inner_texts() == ["Arizona"]
    section = marked.locator("xpath=ancestor::nav[1]")
    expect(section).to_contain_text("2020 US presidential election")


def test_back_and_reload_restore_the_filter_and_the_tab(reader):
    visitor = reader("real")
    page = visitor.open("us-2020-president/")
    table, tab = page.locator(".bs-table").last, page.get_by_role("tab", name="Swing-like states")
    tab.click()
    table.get_by_role("searchbox").fill("Texas")
    visitor.follow(table.get_by_role("link", name="Texas"), "Texas")
    for step in (page.go_back, page.reload):
        step()
        visitor.settled()
        expect(table.get_by_role("searchbox")).to_have_value("Texas")
        assert [row[0] for row in rows(table)] == ["Texas"]
        expect(tab).to_have_attribute("aria-selected", "true")


def test_tab_passes_a_map_in_one_step_and_the_header_hides_no_focus(reader):
    page = reader("real").open("us-2020-president/")
    page.locator(".bs-map a").first.focus()
    page.keyboard.press("Tab")
    assert page.locator(".bs-map :focus").count() == 0
    page.locator(".bs-table").last.locator("a").last.focus()
    for _ in range(30):
        page.keyboard.press("Shift+Tab")
        assert page.locator(":focus").evaluate(UNCOVERED)


def test_the_keyboard_moves_between_tabs_sorts_and_follows_the_map(reader):
    page = reader("real").open("us-2020-president/")
    page.get_by_role("tab", name="All races").focus()
    page.keyboard.press("ArrowRight")
    expect(page.get_by_role("tab", name="Swing-like states")).to_be_focused()
    panel = page.get_by_role("tabpanel", name="Swing-like states")
    expect(panel).to_contain_text("−7.28")
    page.keyboard.press("Tab")
    page.keyboard.press("Tab")
    page.keyboard.press("Enter")
    expect(panel.locator("[aria-sort=ascending]")).to_have_text("Forecaster")
    page.locator(".bs-map a", has_text="Iowa").focus()
    page.keyboard.press("ArrowRight")
    page.keyboard.press("Enter")
    expect(page.locator("article h1")).to_have_text("Indiana")
