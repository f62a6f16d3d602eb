import pytest
from playwright.sync_api import expect

from ballotscore.text.formatting import brief, number, signed
from tests.browser.reading import rows


def board(page):
    return [row[:6] for row in rows(page.locator(".bs-explorer table"))]


@pytest.mark.parametrize("election", ["us-2016-president", "us-2020-president"])
def test_every_subset_agrees_with_the_scores_weighted_or_not(reader, election):
    visitor = reader("real")
    page = visitor.open(f"{election}/explorer/")
    for weighted in (False, True):
        page.get_by_label("Weight by").set_checked(weighted)
        scores = visitor.project.score(election, weighted=weighted)
        for (subset,), table in scores.group_by("subset"):
            page.get_by_label("Start from").select_option(label=subset)
            assert board(page) == [
                [
                    brief(row["rank"]),
                    row["forecaster"],
                    number(row["log_total"]),
                    number(row["brier"], 4),
                    signed(row["bias"], 3),
                    brief(row["called"]),
                ]
                for row in table.to_dicts()
            ]


def test_races_picked_by_map_keyboard_and_list_travel_in_the_link(reader):
    visitor = reader("real", permissions=["clipboard-read", "clipboard-write"])
    page = visitor.open("us-2020-president/explorer/")
    page.locator("article").get_by_role("button", name="Clear").click()
    expect(page.get_by_role("status")).to_contain_text("0 of 51 races chosen: nobody is ranked")
    page.locator(".bs-map a", has_text="Florida").click()
    page.locator(".bs-map a", has_text="Ohio").press("Space")
    page.get_by_label("Find a race").fill("NC")
    page.locator(".bs-picks label:visible input").check()
    races = visitor.project.score("us-2020-president", by="race").to_dicts()
    own = (r for r in races if r["forecaster"] == "PredictIt" and r["race"] in ("FL", "OH", "NC"))
    assert board(page)[0][:3] == ["1", "PredictIt", number(sum(r["log"] for r in own))]

    page.get_by_role("button", name="Copy link").click()
    expect(page.get_by_role("status")).to_contain_text("Link copied")
    link = page.evaluate("navigator.clipboard.readText()")
    friend = reader("real").open(link.removeprefix(visitor.address))
    assert board(friend) == board(page)
    assert friend.locator(".bs-map [aria-checked=true]").count() == 3


def test_a_link_with_unknown_names_picks_what_it_can(reader):
    visitor = reader("real")
    for link, chosen in [("races=fl,atlantis", "1 of 51"), ("subset=constructor", "51 of 51")]:
        status = visitor.open(f"us-2020-president/explorer/#{link}").get_by_role("status")
        expect(status).to_contain_text(f"{chosen} races chosen")
        assert status.text_content().startswith(chosen)
