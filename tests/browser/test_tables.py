import re

import pytest
from playwright.sync_api import expect

from tests.browser.reading import PHONE, UNCOVERED, rows


def test_numbers_sort_as_numbers_with_minus_infinity_lowest(reader):
    table = reader("real").open("us-2016-president/").locator(".bs-table").first
    ranked = [row[1] for row in rows(table)]
    assert ranked[-1] == "Daily Kos"
    table.get_by_role("button", name="Log score").click()
    assert [row[1] for row in rows(table)] == ranked[::-1]
    table.get_by_role("button", name="Rank").click()
    assert [row[0] for row in rows(table)] == [str(rank) for rank in range(1, 11)]
    table.get_by_role("button", name="Rank").click()
    assert rows(table)[0][0] == "10"
    expect(table.locator("tr").last).to_contain_text("Yardstick")


def test_the_filter_takes_a_name_or_a_code(reader):
    table = reader("real").open("us-2020-president/").locator(".bs-table").last
    wanted = {"carolina": ["North Carolina", "South Carolina"], "IN": ["Indiana"], "zzz": []}
    for words, names in wanted.items():
        table.get_by_role("searchbox").fill(words)
        assert [row[0] for row in rows(table)] == names
    expect(table).to_contain_text("No match")
    table.get_by_role("searchbox").fill("")
    assert len(rows(table)) == 51


def test_a_long_table_unfolds(reader):
    table = reader("real").open("us-2016-president/luck/").locator(".bs-table").first
    assert len(rows(table)) == 15
    table.get_by_role("button", name="Show all 45 rows").press("Enter")
    assert len(rows(table)) == 45
    expect(table.locator("tbody tr").nth(15)).to_be_focused()


@pytest.mark.parametrize(
    ("path", "wanted"),
    [
        ("us-2026-midterms/", {"Texas Senate": "Texas (Senate)", "GA 6": "Georgia 6 (House)"}),
        (
            "vote/",
            {
                "Berlin Mitte": "Berlin-Mitte",
                "Muenchen": "München-Ost",
                "King's": "King\u2019s Lynn",
            },
        ),
    ],
)
def test_the_filter_matches_words_singly_whatever_their_marks(reader, path, wanted):
    table = reader("names").open(path).locator(".bs-table").last
    for words, name in wanted.items():
        table.get_by_role("searchbox").fill(words)
        assert [row[0] for row in rows(table)] == [name]


def test_ratings_sort_from_one_side_to_the_other(reader):
    page = reader("names").open("us-2026-midterms/")
    table = page.locator(".bs-table").last
    column = table.locator("thead th").all_text_contents().index("Cook Political Report")
    table.get_by_role("button", name="Cook Political Report").click()
    table.get_by_role("button", name="Show all").click()
    order = list(dict.fromkeys(row[column] for row in rows(table) if row[column] != "–"))
    steps = ["Solid D", "Likely D", "Lean D", "Toss", "Lean R", "Likely R", "Solid R"]
    places = [
        next(n for n, step in enumerate(steps) if rating.startswith(step)) for rating in order
    ]
    assert len(places) > 4
    assert places in (sorted(places), sorted(places)[::-1])


def test_names_and_headers_stay_in_view_on_a_phone(reader):
    page = reader("real", viewport=PHONE).open("us-2016-president/")
    table = page.locator(".bs-table").last
    expect(table).to_have_class(re.compile("bs-wide"))
    table.locator(".bs-scroll").evaluate("box => (box.scrollIntoView(), box.scrollTo(2000, 400))")
    assert table.locator("thead th button").last.evaluate(UNCOVERED)
    assert table.locator("tbody th a").nth(20).evaluate(UNCOVERED)
