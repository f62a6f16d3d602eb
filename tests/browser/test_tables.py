from playwright.sync_api import expect

from tests.browser.reading import rows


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
    table.get_by_role("button", name="Show all 45 rows").click()
    assert len(rows(table)) == 45
