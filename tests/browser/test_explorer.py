import math
import random
import re
from collections import Counter

import numpy as np
import pytest
from playwright.sync_api import expect

from ballotscore.scoring.analysis import Analysis
from ballotscore.scoring.leaderboard import leaderboard
from ballotscore.scoring.verdict import leaders
from ballotscore.text.formatting import brief, number
from tests.browser.reading import PHONE, UNCOVERED, rows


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
                    number(row["bias"], 3, sign=True),
                    brief(row["called"]),
                ]
                for row in table.to_dicts()
            ]


def test_races_picked_by_map_keyboard_and_list_travel_in_the_link(reader):
    visitor = reader("real", permissions=["clipboard-read", "clipboard-write"])
    page = visitor.open("us-2020-president/explorer/")
    page.locator("article").get_by_role("button", name="Clear").click()
    expect(page.locator(".bs-status")).to_contain_text("0 of 51 races chosen: nobody is ranked")
    page.locator(".bs-map a", has_text="Florida").click()
    page.locator(".bs-map a", has_text="Ohio").press("Space")
    page.get_by_label("Find a race").fill("NC")
    page.locator(".bs-picks label:visible input").check()
    races = visitor.project.score("us-2020-president", by="race").to_dicts()
    own = (r for r in races if r["forecaster"] == "PredictIt" and r["race"] in ("FL", "OH", "NC"))
    assert board(page)[0][:3] == ["1", "PredictIt", number(sum(r["log"] for r in own))]

    page.get_by_role("button", name="Copy link").click()
    expect(page.locator(".bs-status")).to_contain_text("Link copied")
    link = page.evaluate("navigator.clipboard.readText()")
    friend = reader("real").open(link.removeprefix(visitor.address))
    assert board(friend) == board(page)
    assert friend.locator(".bs-map [aria-checked=true]").count() == 3


def test_a_link_with_unknown_names_picks_what_it_can(reader):
    visitor = reader("real")
    for link, chosen in [("races=fl,atlantis", "1 of 51"), ("subset=constructor", "51 of 51")]:
        status = visitor.open(f"us-2020-president/explorer/#{link}").locator(".bs-status")
        expect(status).to_contain_text(f"{chosen} races chosen")
        assert status.text_content().startswith(chosen)


def test_a_link_is_read_in_any_case_and_what_it_lacks_is_said(reader):
    visitor = reader("real")
    status = visitor.open("us-2020-president/explorer/#races=FL,OH").locator(".bs-status")
    expect(status).to_contain_text("2 of 51")
    visitor.open("us-2020-president/explorer/#subset=moon")
    expect(status).to_contain_text("what this election lacks: moon")


def test_the_selection_survives_skip_to_content(reader):
    page = reader("real").open("us-2020-president/explorer/#races=fl,oh")
    page.get_by_role("link", name="Skip to content").press("Enter")
    expect(page).to_have_url(re.compile("#races=fl,oh$"))
    expect(page.locator(".bs-status")).to_contain_text("2 of 51")


def test_a_region_or_all_filtered_races_are_picked_with_the_result_in_view(reader):
    page = reader("names", viewport=PHONE).open("us-2026-midterms/explorer/")
    status = page.locator(".bs-status")
    page.get_by_label("Start from").select_option(label="Georgia")
    expect(status).to_contain_text("16 of 494")
    page.get_by_label("Find a race").fill("Iowa")
    page.locator("[name=only]").click()
    expect(status).to_contain_text("6 of 494")
    assert status.evaluate(UNCOVERED)


ON_SELECTIONS = """async ([address, selections]) => {
    const { leaderboard } = await import(address + 'assets/ballotscore/leaderboard.js');
    const data = JSON.parse(document.querySelector('.bs-explorer').dataset.scores);
    return selections.map(([races, weigh]) => leaderboard(data, races, weigh && data.weights));
}"""


@pytest.mark.parametrize("name", ["ties", "mixed", "picks"])
def test_random_selections_agree_with_python_in_scores_ties_and_leaders(reader, name):
    visitor, rng = reader(name), random.Random(1)
    analysis = Analysis(election := visitor.project.load()[0].election)
    decided = np.flatnonzero(election.decided)
    everything = range(len(decided))
    selections = [(rng.sample(everything, rng.randint(1, 6)), n % 2 > 0) for n in range(400)]
    page = visitor.open(f"{election.name}/explorer/")
    seen = Counter()
    for (races, weighted), shown in zip(
        selections, page.evaluate(ON_SELECTIONS, [visitor.address, selections]), strict=True
    ):
        chosen = np.isin(range(len(election.races)), decided[races])
        board = leaderboard(election, analysis.scores, chosen, weighted=weighted)
        for ours, theirs in zip(board, shown["rows"], strict=True):
            assert (theirs["label"], theirs["races"]) == (ours.forecaster, ours.races)
            assert theirs["rank"] == (ours.rank or math.inf)
            wanted = {key: ours.scores[key] for key in theirs["scores"]}
            wanted = {key: math.nan if x is None else x for key, x in wanted.items()}
            assert theirs["scores"] == pytest.approx(wanted, nan_ok=True)
        names, by_brier = leaders(board, analysis.ranking)
        assert ([row["label"] for row in shown["leaders"]], shown["fallback"]) == (names, by_brier)
        seen.update({"tie": len(names) > 1, "fallback": by_brier})
    assert name != "ties" or min(seen.values()) > 0, seen
