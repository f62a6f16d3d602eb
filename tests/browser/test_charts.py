import json
import struct
from xml.etree import ElementTree

import pytest
from playwright.sync_api import expect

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
    assert labels.all_text_contents() == ["1 Nov", "2 Nov", "3 Nov", "4 Nov"]
    page.locator(".bs-history .mark-symbol path").last.hover(force=True)
    expect(page.locator("#vg-tooltip-element")).to_contain_text("4 Nov 2030")


@pytest.mark.parametrize(("drawing", "word"), [(".bs-chart", "Florida"), (".bs-map", "FL")])
def test_a_figure_is_saved_with_its_title(reader, drawing, word):
    visitor = reader("real")
    figure = visitor.open("us-2020-president/").locator(f".bs-figure:has({drawing})").first
    svg = ElementTree.parse(visitor.save(figure.get_by_role("button", name="SVG"))).getroot()
    texts = [text.text for text in svg.findall(".//{*}text")]
    assert word in texts
    assert figure.locator("figcaption b").text_content() in " ".join(texts)
    png = visitor.save(figure.get_by_role("button", name="PNG")).read_bytes()
    size = tuple(2 * int(svg.get(side)) for side in ("width", "height"))
    assert (png[1:4], struct.unpack(">II", png[16:24])) == (b"PNG", size)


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
