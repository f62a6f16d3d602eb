import io
import json
import math

import pytest
from PIL import Image
from playwright.sync_api import expect

from tests.browser.reading import PHONE
from tests.pages import synthetic


def test_the_theme_switch_redraws_a_chart_in_the_new_ink(reader):
    page = reader("real").open("us-2020-president/races/az/")
    label = page.locator(".bs-chart text", has_text="PredictIt")
    before = label.get_attribute("fill")
    page.get_by_title("Switch to the dark theme").click()
    expect(label).not_to_have_attribute("fill", before)
    ink = page.locator(".bs-finding").evaluate("text => getComputedStyle(text).color")
    assert label.get_attribute("fill") == ink


def test_a_chart_drawn_on_the_dark_theme_prints_in_dark_ink(reader):
    page = reader("real", color_scheme="dark").open("us-2020-president/races/az/")
    page.add_style_tag(content=".bs-chart { width: 500px !important }")  # so that nothing redraws
    page.wait_for_function("() => document.querySelector('.bs-chart svg')?.clientWidth === 500")
    page.emulate_media(media="print")
    label = page.locator(".bs-chart text").first
    assert label.evaluate("text => getComputedStyle(text).fill").startswith("rgba(0, 0, 0")


def test_a_chart_in_a_hidden_tab_is_drawn_at_full_width_when_opened(reader):
    page = reader("real").open("us-2020-president/")
    first = page.locator(".bs-chart svg").bounding_box()["width"]
    page.get_by_role("tab", name="Against PredictIt").click()
    second = page.get_by_role("tabpanel", name="Against PredictIt").locator(".bs-chart svg")
    assert second.bounding_box()["width"] == first > 500


def test_the_duel_with_an_infinite_score_is_drawn_and_names_the_race(reader):
    visitor = reader("real")
    page = visitor.open("us-2016-president/")
    page.get_by_role("combobox", name="Show").select_option("Against Daily Kos")
    expect(page.locator(".bs-bars:visible figcaption")).to_contain_text("−∞ in Michigan")
    expect(visitor.charts()).to_contain_text("Michigan")


def test_a_forecaster_has_one_colour_in_tables_and_charts(reader):
    page = reader("real").open("us-2020-president/races/az/")
    dots = page.locator(".bs-who").evaluate_all(
        "names => names.map(name => getComputedStyle(name, '::before').backgroundColor)"
    )
    bars = page.locator(".bs-chart .mark-rect path").evaluate_all(
        "bars => bars.map(bar => getComputedStyle(bar).fill)"
    )
    assert dots == bars
    assert len(set(dots)) == 3


@pytest.mark.parametrize("zone", ["America/Los_Angeles", "Pacific/Auckland"])
def test_chart_dates_do_not_move_with_the_readers_zone(reader, zone):
    page = reader("deep", timezone_id=zone).open("wards/races/ward-1/")
    labels = page.locator(".bs-history .role-axis-label").first.locator("text")
    assert list(filter(None, labels.all_text_contents())) == ["1 Nov", "2 Nov", "3 Nov", "4 Nov"]
    page.locator(".bs-history .mark-symbol path").last.hover(force=True)
    expect(page.locator("#vg-tooltip-element")).to_contain_text("4 Nov 2030")


def test_on_a_phone_long_names_are_whole_and_a_tap_shows_a_value(reader):
    page = reader("names", viewport=PHONE, has_touch=True).open("vote/races/ward-1/")
    labels = page.locator(".bs-chart .role-axis-label").last.locator("text")
    names = labels.evaluate_all(
        "all => all.map(text => [...text.childNodes].map(line => line.textContent).join(' '))"
    )
    assert {name.strip("\u200b") for name in names} == {
        "FiveThirtyEight model, Lite",
        "FiveThirtyEight model, Deluxe",
        "constructor",
    }
    page.locator(".bs-chart .mark-rect path").first.tap()
    expect(page.locator("#vg-tooltip-element")).to_contain_text("%")


def test_the_last_day_of_a_history_fits_a_phone(reader):
    page = reader("deep", viewport=PHONE).open("wards/races/ward-1/")
    frame = page.locator(".bs-history svg").bounding_box()
    for part in (".mark-symbol path", ".role-axis-label text:text('4 Nov')"):
        last = page.locator(f".bs-history {part}").last.bounding_box()
        assert last["x"] + last["width"] <= frame["x"] + frame["width"]


@pytest.mark.parametrize("scheme", ["light", "dark"])
def test_the_error_maps_scale_grows_steadily_away_from_the_page(reader, scheme):
    page = reader("real", color_scheme=scheme).open("us-2016-president/forecasters/daily-kos/")
    legend = page.locator(".bs-figure:has(.bs-map) .bs-legend")
    picture = Image.open(io.BytesIO(page.screenshot(full_page=True))).convert("RGB")
    middles = legend.locator("i").evaluate_all(
        "all => all.map(i => i.getBoundingClientRect()).map(r => [r.x + 4, r.y + scrollY + 4])"
    )
    paper = picture.getpixel((2, round(middles[0][1])))
    away = [math.dist(picture.getpixel((round(x), round(y))), paper) for x, y in middles]
    assert away[3] < away[2] < away[1] < away[0]
    assert away[3] < away[6] < away[5] < away[4]


def test_outlines_fill_their_own_place_in_either_winding_and_from_topojson(reader, tmp_path):
    names = ["North", "South", "East", "West"]
    shapes = {
        "anticlockwise": synthetic.squares(names),
        "clockwise": synthetic.squares(names, clockwise=True),
        "topology": synthetic.as_topology(synthetic.squares(names)),
    }
    for name, document in shapes.items():
        path = f"data/{name}/map.json"
        project = synthetic.election(
            tmp_path, {"A": [0.6] * 4, "B": [0.7] * 4}, ["Ash"] * 4, name=name, map={"file": path}
        )
        (tmp_path / path).write_text(json.dumps(document))
    project.generate()
    page = reader("deep").page
    for name in shapes:
        markdown = (tmp_path / "reports" / name / "index.md").read_text("utf-8")
        page.set_content(markdown[markdown.index("<svg") : markdown.index("</svg>") + 6])
        under = page.locator("svg").evaluate(
            """svg => [[1, 1], [3, 1], [5, 1], [1, 3], [5, 3]].map(([x, y]) => {
                const { width, height } = svg.viewBox.baseVal;
                const point = new DOMPoint(x * width / 6, y * height / 4);
                return [...svg.querySelectorAll('path')].filter(p => p.isPointInFill(point))
                    .map(p => p.parentElement.textContent.split(':')[0]).join();
            })"""
        )
        assert under == [*names, ""], name
