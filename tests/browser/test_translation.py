import pytest

from tests.browser.reading import KINDS
from tests.pages.translation import english_in

SHOWN = """article => [article.innerText, ...[...article.querySelectorAll('svg')].map(
    svg => svg.textContent), ...[...article.querySelectorAll('*')].flatMap(
    each => ['aria-label', 'placeholder', 'title'].map(name => each.getAttribute(name) ?? ''))]"""


@pytest.mark.parametrize("path", [*KINDS["deep"], "wards/explorer/", "wards/luck/", "wards/rules/"])
def test_scripts_and_charts_add_no_english_to_a_translated_site(reader, path):
    visitor = reader("translated")
    page = visitor.open(path)
    assert english_in(" ".join(page.locator("article").evaluate(SHOWN))) == set()


def test_a_charts_dates_numbers_and_tooltip_are_translated(reader):
    page = reader("translated").open("wards/races/ward-1/")
    assert any("νοω" in text for text in page.locator(".bs-history text").all_text_contents())
    page.locator(".bs-history .mark-symbol path").first.hover(force=True)
    tip = page.locator("#vg-tooltip-element.visible").text_content()
    assert "νοω 2030" in tip
    assert english_in(tip) == set()
