"""A site shows part of a large field, and every figure is what the whole would give. Synthetic."""

import json
import re
from math import comb

import polars as pl
import pytest
from bs4 import BeautifulSoup
from pytest import approx

from ballotscore import InputError, Project
from ballotscore.pages import overflow
from tests.pages.synthetic import contest, election
from tests.support import refusal

KEY = ["subset", "a", "b", "metric", "correlation"]


def read(project, path):
    return BeautifulSoup((project.root / "reports" / path).read_text("utf-8"), "html.parser")


def download(project, name):
    return pl.read_csv(project.root / f"reports/{name}.csv", infer_schema_length=None)


@pytest.fixture(scope="module")
def crowd(tmp_path_factory):
    project = contest(tmp_path_factory.mktemp("crowd"))
    project.generate()
    return project


@pytest.mark.parametrize(
    "shape",
    [{"seed": 1}, {"floor": 0.01}, {"rank_by": "brier"}, {"entrants": 12, "subsets": 40}],
    ids=str,
)
def test_the_sites_comparisons_are_among_those_of_every_pair(tmp_path, shape):
    (project := contest(tmp_path, **shape)).generate()
    shown, every = download(project, "contest/downloads/compare"), project.compare()
    subsets = project.table("scores")["subset"].n_unique()
    assert every.height == comb(shape.get("entrants", 30), 2) * subsets * 6 > 5 * shown.height
    both = shown.join(every, KEY, suffix="_whole")
    assert both.height == shown.height
    for name in ("gap", "low", "high", "beyond_luck", "races"):
        assert both[name].to_list() == approx(both[f"{name}_whole"].to_list(), rel=1e-4, abs=1e-6)
    for (subset,), board in project.score().drop_nulls("rank").group_by("subset"):
        if board["rank"].to_list().count(1) == 1 and board["log_total"].is_finite().any():
            own = shown.filter(subset=subset)
            pairs = set(map(frozenset, own.select("a", "b").rows()))
            leader, *rivals = board["forecaster"]
            assert {frozenset([leader, rival]) for rival in rivals} <= pairs


def test_pairs_in_the_downloads_are_rows_of_the_whole_tables(crowd):
    for path, name in (
        ("contest/downloads/head-to-head", "head_to_head"),
        ("track-record/track-record", "track_record"),
    ):
        shown, every = download(crowd, path), crowd.table(name)
        assert 29 <= shown.height < every.height
        assert set(shown.select("a", "b", "races").rows()) < set(
            every.select("a", "b", "races").rows()
        )


def test_a_chart_draws_the_best_placed_and_its_title_counts_everyone(crowd):
    figure = read(crowd, "contest/races/ward-0/index.md").select_one(".bs-bars")
    drawn = json.loads(figure.select_one("[data-chart]")["data-chart"])["rows"][0]["label"]
    scores = crowd.score(by="race").filter(race="Ward 0")
    assert f"Of {scores.height} forecasters, the 10 best placed" in figure.text
    board = read(crowd, "contest/index.md").select_one(".bs-board tbody").select("th")
    placed = [cell.text for cell in board if cell.text in scores["forecaster"]]
    assert set(drawn) == set(placed[:10])
    favoured = (scores["p_winner"] > 0.5).sum()
    said = {0: "None of", scores.height: "Every"}.get(favoured, f"{favoured} of {scores.height}")
    assert figure.b.text.startswith(said)


def test_a_heavy_page_loses_no_row_and_no_figure(crowd, tmp_path, monkeypatch):
    monkeypatch.setattr(overflow, "PAGE_BYTES", 55_000)
    (light := contest(tmp_path)).generate()
    assert (tmp_path / "reports/contest/index.md").stat().st_size < 55_000
    whole, page = (read(project, "contest/index.md") for project in (crowd, light))
    assert len(page.select("[data-rest]")) > 3
    for part in page.select("[data-rest]"):
        rest = (tmp_path / "reports/contest" / part["data-rest"]).read_text("utf-8")
        if part.table:
            assert f"of {part['data-rows']} rows" in part.find("p", recursive=False).extract().text
        if part.table or part.name == "svg":
            (part.tbody or part).append(BeautifulSoup(rest, "html.parser"))
        else:
            part["data-chart"] = rest
    assert page.text.split() == whole.text.split()
    data = ([x["data-chart"] for x in each.select("[data-chart]")] for each in (page, whole))
    assert next(data) == next(data)


def test_subsets_past_the_tabs_have_pages(tmp_path):
    (project := contest(tmp_path, entrants=3, subsets=62)).generate()
    links = read(project, "contest/index.md").select(".bs-chips a")
    assert [link["href"] for link in links][-1] == "subsets/part-61/"
    board = read(project, "contest/subsets/part-61/index.md").select_one(".bs-board tbody")
    expected = project.score().filter(subset="Part 61")["forecaster"].to_list()
    assert [cell.text for cell in board.select("th")] == expected


@pytest.mark.parametrize("one_day", [False, True])
def test_a_page_lists_only_some_of_many_elections_and_leads_to_all(tmp_path, one_day):
    for n in range(14):
        day = "2030-11-05" if one_day else f"2030-11-{5 + n:02}"
        election(tmp_path, {"A": [0.8]}, ["Ash"], name=f"e{n}", title=f"Vote {n}", date=day)
    Project(tmp_path).build()
    reached = set()
    for name in ("e0", "e4", "e7", "e9", "e11", "e13", "e2"):
        page = (tmp_path / f"site/{name}/races/north/index.html").read_text("utf-8")
        nav = BeautifulSoup(page, "html.parser").select_one(".md-nav--primary")
        assert nav.select_one(".md-nav__link--active").text.strip() == "North"
        listed = {
            x.text.strip()
            for x in nav.select("a, label")
            if re.fullmatch(r"\s*Vote \d+\s*", x.text)
        }
        assert len(listed) <= 4
        reached |= listed
    assert len(reached) == 14


@pytest.mark.parametrize(
    ("limit", "figure", "message"),
    [
        ("FORECASTERS", 29, "there are 30 forecasters, and the limit is 29"),
        ("FORECASTS", 359, "times races come to 360, and the limit is 359"),
        ("CHANCES", 719, "times candidates come to 720, and the limit is 719"),
        ("PLACINGS", 59, "times subsets come to 60, and the limit is 59"),
    ],
)
def test_a_size_past_its_limit_is_named(tmp_path, monkeypatch, limit, figure, message):
    monkeypatch.setattr(f"ballotscore.limits.{limit}", figure)
    assert message in refusal(contest(tmp_path))
    monkeypatch.setattr(f"ballotscore.limits.{limit}", figure + 1)
    assert contest(tmp_path).check().height == 31


def test_a_history_too_large_to_hold_keeps_its_last_days(tmp_path, monkeypatch):
    monkeypatch.setattr("ballotscore.limits.HISTORY_CELLS", 2 * 360)
    days = contest(tmp_path).table("daily_scores")["days_before"]
    assert sorted(days.unique()) == [1, 2, 3]


def test_a_few_incomplete_entries_change_neither_the_races_nor_the_days(tmp_path):
    project = contest(tmp_path, races=30)
    scores = project.score().filter(subset="All races")
    assert 27 <= scores["races"].sort()[1] < 30
    assert "All races (shared)" not in project.score()["subset"]
    daily = project.table("daily_scores")
    assert set(daily["races"]) == {30}
    assert set(daily["forecaster"]) == set(scores.drop_nulls("rank")["forecaster"])


def test_one_forecasters_comparisons_are_its_rows_of_all(crowd):
    own = crowd.compare(forecaster="entrant 3")
    every = crowd.compare().filter((pl.col("a") == "Entrant 3") | (pl.col("b") == "Entrant 3"))
    assert own.select(*KEY, "gap").equals(every.select(*KEY, "gap"))
    with pytest.raises(InputError, match="no forecaster 'Entrant 99'"):
        crowd.compare(forecaster="Entrant 99")


def test_us_parties_have_their_own_colours_in_any_order(tmp_path):
    parties = {"candidates": ["GOP", "Democrats"], "geography": "us-states"}
    project = election(
        tmp_path, {"A": [0.8, 0.3]}, ["GOP", "Democrats"], races=["TX", "NY"], **parties
    )
    project.generate()
    keys = read(project, "vote/index.md").select(".bs-legend li")
    styles = {key.text: key.i.get("style", "") for key in keys}
    assert ("#b2182b" in styles["GOP (1)"], "#2166ac" in styles["Democrats (1)"]) == (True, True)
