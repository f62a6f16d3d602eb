"""Every table, from real config files, for synthetic elections that are awkward to score."""

import math

import polars as pl
import polars.selectors as cs
import pytest
import yaml
from pytest import approx

from ballotscore.scoring.tables import TABLES
from tests.pages.synthetic import mixed
from tests.support import write

pytestmark = pytest.mark.filterwarnings("error::RuntimeWarning")

RACES = ("North", "South", "West")
A, B = (0.8, 0.3, 0.6), (0.6, 0.4, 0.5)
MANY = [f"Party {letter}" for letter in "ABCDEFGHIJKL"]
RATER = {"kind": "ratings", "file": "data/rater.csv", "columns": {"race": "race", "rating": "r"}}
READINGS = {"Safe Red": 1, "Lean Blue": 0.3, "Toss-up": 0.5}


def lines(header, rows):
    return "\n".join([header, *(",".join(map(str, row)) for row in rows)]) + "\n"


def election(
    a=A, b=B, *, winners=("Red", "Blue", "Red"), weights=(3, 1, 2), late=(), rater=None, **keys
):
    """The files of an election with dated forecasts, vote shares and simulations."""
    names = keys.setdefault("candidates", ["Red", "Blue"]) or ["Red", "Blue"]
    votes = [(0.6, 0.4), (0.45, 0.55), (0.51, 0.49)]
    results = zip(RACES, winners, weights, *zip(*votes, strict=True), strict=True)
    files = {
        "data/results.csv": lines("race,winner,weight,first,second", results),
        "data/draws.csv": lines(",".join(RACES), [names[:1] * 3, [*names[:2], names[0]]]),
        "data/rater.csv": lines("race,r", zip(RACES, READINGS, strict=True)),
    }
    forecasters = {}
    for name, chances in {"A": a, "B": b}.items():
        days = ["2030-11-06"] if name in late else ["2030-10-01", "2030-11-04"]
        rows = [
            (race, day, candidate, (1 - p) / (len(names) - 1) if place else p, 0.52, 0.45, 0.59)
            for race, p in zip(RACES, chances or (), strict=False)
            for day in days
            for place, candidate in enumerate(names)
            if p is not None
        ]
        if rows:
            files[f"data/{name}.csv"] = lines("race,day,who,p,vote,low,high", rows)
            columns = {"race": "race", "time": "day", "candidate": "who", "probability": "p"}
            forecasters[name] = {"file": f"data/{name}.csv", "columns": columns}
    columns = {"race": "race", "winner": "winner", "weight": "weight"}
    results = {"file": "data/results.csv", "columns": columns}
    forecasters["A"]["simulations"] = {"file": "data/draws.csv"}
    if keys["candidates"]:
        results["shares"] = dict(zip(names, ("first", "second"), strict=False))
        interval = {"low": "low", "high": "high", "level": 0.8}
        forecasters["A"]["shares"] = {"quantity": "two_party", "estimate": "vote", **interval}
    if rater is not None:
        forecasters["Rater"] = RATER | rater
    config = {"title": "Synthetic", "date": "2030-11-05", "results": results, **keys}
    config["forecasters"] = forecasters
    return files | {"config/synthetic.yml": yaml.safe_dump(config, sort_keys=False)}


# Each election, and its ranks on all races.
CASES = {
    "plain": (election(), {"A": 1, "B": 2}),
    "tie": (election(b=A), {"A": 1, "B": 1}),
    "one forecaster": (election(b=None), {"A": 1}),
    "one infinite": (election(a=(0, 0.3, 0.6)), {"A": 2, "B": 1}),
    "all infinite": (election((0, 0.3, 0.6), (0, 1, 0.5)), {"A": 1, "B": 1}),
    "all certain and right": (election((1, 0, 1), (1, 0, 1)), {"A": 1, "B": 1}),
    "infinite and open": (
        election((0, 1, 0.6), (0.5, 1, 0), winners=("Red", "", "")),
        {"A": 2, "B": 1},
    ),
    "floor": (election(a=(0, 0.3, 0.6), floor=0.01), {"A": 2, "B": 1}),
    "no shared races": (election((0.8, None, None), (None, 0.4, 0.5)), {"A": None, "B": None}),
    "no decided races": (election(winners=("", "", "")), {"A": None, "B": None}),
    "empty subset": (
        election(subsets={"Empty": {"contested": {"between": [0.01, 0.02]}}}),
        {"A": 1, "B": 2},
    ),
    "one after the cut-off": (election(late="B"), {"A": 1, "B": None}),
    "no candidates": (election(candidates=[]), {"A": 1, "B": 2}),
    "many candidates": (
        election(candidates=MANY, winners=(MANY[0], MANY[7], MANY[0])),
        {"A": 1, "B": 2},
    ),
    "some zero weights": (election(a=(0, 0.3, 0.6), weights=(0, 1, 0)), {"A": 2, "B": 1}),
    "all zero weights": (election(weights=(0, 0, 0)), {"A": 1, "B": 2}),
    "ratings without a table": (election(rater={}), {"A": 1, "B": 2}),
    "ratings with a table": (
        election(rater={"ratings": READINGS}),
        {"A": 1, "B": 2, "Rater": None},
    ),
    "ranked ratings": (
        election(rater={"ratings": READINGS, "ranked": True}),
        {"Rater": 1, "A": 2, "B": 3},
    ),
}


@pytest.fixture(scope="module")
def tables(tmp_path_factory):
    made = {}

    def of(case):
        if case not in made:
            project = write(tmp_path_factory.mktemp("tables"), CASES[case][0])
            made[case] = {name: project.table(name) for name in TABLES}
            made[case]["track_record"] = project.track_record()
        return made[case]

    return of


@pytest.mark.parametrize("case", CASES)
def test_every_table_keeps_its_columns_and_holds_no_nan(case, tables):
    for name, table in tables(case).items():
        assert table.schema == tables("plain")[name].schema, name
        assert not any(column.is_nan().any() for column in table.select(cs.float())), name
    board = tables(case)["scores"].filter(subset="All races")
    assert dict(board.select("forecaster", "rank").rows()) == CASES[case][1]


def test_the_cases_fill_every_table(tables, tmp_path):
    filled = {name for case in CASES for name, table in tables(case).items() if table.height}
    project = mixed(tmp_path)
    filled |= {name for name in TABLES if project.table(name).height}
    assert filled >= set(TABLES)


def test_the_published_columns_come_first(tables):
    for name, columns in {
        "scores": "election subset forecaster rank races log_total log_mean brier bias called",
        "race_scores": "election race forecaster winner p_winner log brier error",
        "compare": "election subset a b races metric gap correlation sd low high",
    }.items():
        assert tables("plain")[name].columns[: len(columns.split())] == columns.split()


def test_race_scores_add_up_to_the_leaderboard(tables):
    races = tables("plain")["race_scores"].filter(forecaster="A")
    assert races["p_winner"].to_list() == approx([0.8, 0.7, 0.6])
    assert races["error"].to_list() == approx([0.2, -0.3, 0.4])
    assert races["log"].sum() == approx(tables("plain")["scores"]["log_total"][0])


def test_forecasts_name_their_candidate_and_source(tables):
    rows = tables("no shared races")["forecasts"].filter(forecaster="B", race="South")
    assert dict(rows.select("candidate", "probability").rows()) == approx({"Red": 0.4, "Blue": 0.6})
    assert rows["source"].str.contains("B.csv").all()


def test_what_cannot_be_computed_is_null(tables):
    empty = tables("empty subset")["scores"].filter(subset="Empty")
    assert (
        empty.select("rank", "races", "log_total", "called").rows() == [(None, 0, None, None)] * 2
    )
    apart = tables("no shared races")["compare"]
    assert set(apart.select("races", "gap", "sd", "beyond_luck").rows()) == {(0, None, None, False)}
    assert set(tables("all zero weights")["weighted_scores"]["rank"]) == {None}


def test_an_infinite_gap_is_kept_and_two_infinities_have_none(tables):
    for case, gap in {"one infinite": -math.inf, "all infinite": None}.items():
        assert set(tables(case)["compare"].filter(metric="log_total")["gap"]) == {gap}


def test_ratings_are_counted_always_and_scored_only_through_a_table(tables):
    bare, read = tables("ratings without a table"), tables("ratings with a table")
    assert bare["ratings"].height == read["ratings"].height == 3
    assert "Rater" not in bare["race_scores"]["forecaster"]
    scored = read["race_scores"].filter(pl.col("forecaster") == "Rater")
    assert scored["p_winner"].to_list() == approx([1, 0.7, 0.5])
