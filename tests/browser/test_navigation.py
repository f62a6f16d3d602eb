import re

import pytest
from playwright.sync_api import expect

from tests.browser.reading import PHONE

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
    expect(page.get_by_role("status")).to_contain_text("50 of 51")
    assert page.url.endswith("/explorer/#except=fl")


def test_a_phone_reaches_a_state_in_two_taps(reader):
    visitor = reader("real", viewport=PHONE, has_touch=True)
    page = visitor.open()
    page.locator(".bs-cards a").first.tap()
    page.locator(".bs-map a", has_text="Ohio").tap()
    expect(page.locator("article h1")).to_have_text("Ohio")


def test_search_finds_a_state_by_name_and_by_code(reader):
    visitor = reader("real")
    visitor.open()
    wanted = {"Georgia": "ga", "AZ": "az", "IN": "in", "ME": "me", "OR": "or", "new mex": "nm"}
    for words, code in wanted.items():
        expect(visitor.search(words).first).to_have_attribute("href", re.compile(f"/races/{code}/"))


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
    page.locator(".bs-map a").first.focus()
    page.keyboard.press("Tab")
    page.keyboard.press("Enter")
    expect(page.locator("article h1")).to_have_text("Maine")
