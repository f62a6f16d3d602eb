"""The repository's own elections, against figures that were worked out elsewhere."""

import math

import polars as pl
import pytest
from pytest import approx

from ballotscore import Project
from ballotscore.election import ALL, SHARED
from ballotscore.scoring import totals
from ballotscore.scoring.analysis import Analysis
from ballotscore.scoring.breakdowns import largest_misses
from ballotscore.scoring.luck import seen_by
from ballotscore.scoring.tables import TABLES
from tests.support import REPOSITORY, copy_bundled

pytestmark = pytest.mark.filterwarnings("error::RuntimeWarning")

ECONOMIST, FIVE38, PREDICTIT = THREE = "The Economist", "FiveThirtyEight", "PredictIt"

# BuzzFeed News's grades, from the GitHub repository
# BuzzFeedNews/2016-11-grading-the-election-forecasts: Brier score, mean natural log with a floor
# of 0.0001, and races called; for president, then the first two weighted by electoral votes.
# FiveThirtyEight is left out, because they graded another run.
BUZZFEED_PRESIDENT = {
    "The New York Times": (0.0801, -0.2554, 46, 0.1208, -0.3601),
    "Princeton Election Consortium": (0.0744, -0.2471, 47, 0.1169, -0.3602),
    "Daily Kos": (0.0864, -0.5629, 46, 0.1439, -0.8772),
    "HuffPost": (0.0892, -0.3910, 46, 0.1505, -0.6320),
    "Pierre-Antoine Kremp": (0.0766, -0.2595, 46, 0.1210, -0.3873),
    "DeSart and Holbrook": (0.0825, -0.2708, 44, 0.1279, -0.4053),
    "PollSavvy": (0.0794, -0.2488, 46, 0.1219, -0.3613),
    "PredictWise Markets": (0.0767, -0.2523, 46, 0.1272, -0.3929),
    "PredictWise Overall": (0.0783, -0.2705, 46, 0.1276, -0.4083),
}
BUZZFEED_SENATE = {
    "The New York Times": (0.0569, -0.1667, 30),
    "PredictWise Overall": (0.0606, -0.1852, 30),
    "Daily Kos": (0.0610, -0.1735, 29),
    "HuffPost": (0.0956, -0.3579, 29),
}


@pytest.fixture(scope="module")
def project():
    return Project(REPOSITORY)


@pytest.fixture(scope="module")
def floored(tmp_path_factory):
    project = copy_bundled(tmp_path_factory.mktemp("floor"), "us-2016-president", "us-2016-senate")
    for path in project.root.glob("config/*.yml"):
        path.write_bytes(path.read_bytes() + b"\nfloor: 0.0001\n")
    return project


@pytest.fixture(scope="module")
def us_2020(project):
    return Analysis(project.load("us-2020-president")[0].election)


def board(project, election, subset=ALL, **options):
    rows = project.score(election, **options).filter(subset=subset).to_dicts()
    return {row["forecaster"]: row for row in rows}


def ranked(rows):
    return {name for name, row in rows.items() if row["rank"]}


def races_in(project, election, subset):
    return " ".join(sorted(project.table("subsets", election).filter(subset=subset)["race"]))


def grades(row):
    return row["brier"], row["log_mean"] * math.log(2)


@pytest.mark.parametrize(
    ("subset", "races", "totals"),
    [
        (ALL, 51, (-7.4958, -9.2504, -12.1956)),
        ("Swing-like states", 11, (-7.2770, -7.6718, -7.3094)),
        ("Davis's twelve", 12, (-7.3362, -7.9058, -7.4583)),
    ],
)
def test_2020_totals(project, subset, races, totals):
    rows = board(project, "us-2020-president", subset)
    assert [rows[name]["log_total"] for name in THREE] == approx(totals, abs=5e-5)
    assert {row["races"] for row in rows.values()} == {races}


def test_2020_subsets(project):
    swing, safe, twelve = (
        races_in(project, "us-2020-president", subset)
        for subset in ("Swing-like states", "Safe states", "Davis's twelve")
    )
    assert swing == "AZ FL GA IA MT NC NH NV OH PA TX"
    assert twelve == f"AK {swing}"
    assert len(safe.split()) == len(set(safe.split()) - set(swing.split())) == 40


def test_2020_brier_and_bias(project):
    rows = [board(project, "us-2020-president")[name] for name in THREE]
    assert [row["rank"] for row in rows] == [1, 2, 3]
    assert [row["brier"] for row in rows] == approx([0.03414, 0.03590, 0.03992], abs=5e-6)
    assert [row["bias"] for row in rows] == approx([-0.03283, -0.03795, 0.03746], abs=5e-6)


def test_2020_largest_misses(us_2020):
    election = us_2020.election
    misses = largest_misses(us_2020.scores, election.contenders, 5)
    assert [(election.names[f], election.races[r].id) for f, r in misses] == [
        (ECONOMIST, "FL"),
        (FIVE38, "FL"),
        (ECONOMIST, "NC"),
        (FIVE38, "NC"),
        (PREDICTIT, "GA"),
    ]


def test_2020_decomposition(us_2020):
    parts = us_2020.calibrations[ECONOMIST][1:5]
    assert parts == approx((0.03414, 0.01453, 0.23030, 0.24990), abs=5e-6)


@pytest.mark.parametrize(
    ("metric", "gap", "correlation", "spread"),
    [
        ("brier", approx(-0.00176, abs=5e-6), 0, (0.00406, -0.00624, 0.00897)),
        ("brier", approx(-0.00176, abs=5e-6), 0.5, (0.00495, -0.00663, 0.01251)),
        ("log_total", approx(1.755, abs=5e-4), 0, (2.61, -6.70, 2.61)),
        ("log_total", approx(1.755, abs=5e-4), 0.5, (4.06, -11.35, 2.61)),
    ],
)
def test_2020_luck(us_2020, metric, gap, correlation, spread):
    pair = frozenset((ECONOMIST, FIVE38))
    found = seen_by(us_2020.gaps[ALL, pair, metric, correlation], ECONOMIST)
    assert found.gap == gap
    assert (found.sd, found.low, found.high) == approx(spread, rel=0.07)


def test_2020_finding(us_2020):
    assert us_2020.finding.leaders == [ECONOMIST]
    assert FIVE38 in us_2020.finding.within_luck
    assert us_2020.verdicts["Swing-like states"].brier_leaders == [PREDICTIT]


@pytest.mark.parametrize("name", BUZZFEED_PRESIDENT)
def test_2016_president_gives_buzzfeeds_grades(floored, project, name):
    plain, weighted = (board(floored, "us-2016-president", weighted=w)[name] for w in (False, True))
    found = (*grades(plain), plain["called"], *grades(weighted))
    assert found == approx(BUZZFEED_PRESIDENT[name], abs=5e-5)
    assert board(project, "us-2016-president")[name]["brier"] == plain["brier"]


@pytest.mark.parametrize("name", BUZZFEED_SENATE)
def test_2016_senate_gives_buzzfeeds_grades(floored, name):
    row = board(floored, "us-2016-senate")[name]
    assert (*grades(row), row["called"]) == approx(BUZZFEED_SENATE[name], abs=5e-5)


def test_2016_partial_senate_forecasts_are_not_filled_in(project):
    rows = board(project, "us-2016-senate")
    assert ranked(rows) == set(BUZZFEED_SENATE)
    assert [row["races"] for row in rows.values()] == [32] * 4 + [14] * 2
    assert len(ranked(board(project, "us-2016-senate", SHARED))) == 6


def test_2016_daily_kos_gave_the_winner_of_michigan_no_chance(project):
    row = board(project, "us-2016-president")["Daily Kos"]
    assert (row["log_total"], row["rank"]) == (-math.inf, 10)
    zeros = project.score("us-2016-president", by="race").filter(pl.col("log").is_infinite())
    assert zeros.select("forecaster", "name").rows() == [("Daily Kos", "Michigan")]


def test_2024_ranks_seven_states_only_against_the_same_seven(project):
    overall, shared = (board(project, "us-2024-president", subset) for subset in (ALL, SHARED))
    assert ranked(overall) == {"The Data Diary", "Manifold"}
    assert [row["races"] for row in overall.values()] == [51, 51, 7, 7]
    assert [(row["rank"], row["races"]) for row in shared.values()] == [(n, 7) for n in range(1, 5)]
    assert races_in(project, "us-2024-president", SHARED) == "AZ GA MI NC NV PA WI"
    variants = project.table("robustness", "us-2024-president").drop_nulls("rank")
    assert set(variants.filter(forecaster="Polymarket")["choice"]) == {SHARED}


def test_the_two_elections_of_2016_are_one_day_of_evidence(project):
    met = project.track_record().filter(elections=2)
    assert met.height == math.comb(6, 2)
    assert set(met["election_days"]) == {1}


def test_no_table_holds_nan(project):
    for name in TABLES:
        floats = (column for column in project.table(name) if column.dtype == pl.Float64)
        assert not any(column.is_nan().any() for column in floats), name


MIDTERMS = "us-2026-midterms"
ROSE, DDHQ = "Bayesian Forecast (whyalwaysrose)", "Decision Desk HQ / The Hill"
SCORVEC, TURNOUT, POLY = "scorvec.com", "Turnout-First Forecast", "Polymarket"
BOARDS_2026 = {
    "Senate": (35, {ROSE: -9.4485, SCORVEC: -10.4850, DDHQ: -13.2157, TURNOUT: -14.0709}),
    "Senate (shared)": (
        33,
        {ROSE: -8.9521, POLY: -9.6711, "Kalshi": -9.9186, SCORVEC: -10.2434}
        | {DDHQ: -12.6211, TURNOUT: -13.9109},
    ),
    "Governor": (36, {SCORVEC: -10.4135, TURNOUT: -11.8468}),
    "Governor (shared)": (
        33,
        {POLY: -5.6845, "Kalshi": -6.1695, SCORVEC: -8.8093, TURNOUT: -9.7017},
    ),
    "House": (423, {DDHQ: -83.3207, TURNOUT: -94.7503}),
    "House (shared)": (403, {POLY: -66.7309, SCORVEC: -78.5905, DDHQ: -83.0546, TURNOUT: -94.1200}),
}


@pytest.mark.parametrize("subset", BOARDS_2026)
def test_2026_leaderboards(project, subset):
    races, bits = BOARDS_2026[subset]
    ranked = project.score(MIDTERMS).filter(subset=subset).drop_nulls("rank")
    assert ranked.select("forecaster", "races", "log_total").rows() == [
        (name, races, approx(total, abs=5e-5)) for name, total in bits.items()
    ]


def test_2026_against_what_scorvec_published(project):
    own = {"forecaster": SCORVEC, "subset": "Senate"}
    scores = project.score(MIDTERMS).filter(**own).select("log_loss", "brier").row(0)
    assert scores == approx((0.2077, 0.0621), abs=1e-4)
    upsets = project.table("upsets", MIDTERMS).filter(**own).select("expected", "actual").row(0)
    assert upsets == approx((3.70, 2), abs=5e-3)
    assert project.score(MIDTERMS).filter(forecaster="Kalshi", subset="House")["races"].item() == 74


def test_2026_totals(project):
    rows = {
        (r["total"], r["forecaster"]): r for r in project.table("total_scores", MIDTERMS).to_dicts()
    }
    senate = {name: row for (total, name), row in rows.items() if total == "Senate seats"}
    control = [senate[SCORVEC][key] for key in ("result", "control_log", "control_brier")]
    assert control == approx([56, -0.3183, 0.0392], abs=5e-5)
    for name, expected in ((DDHQ, [4, True, 10]), (TURNOUT, [5, False, 26])):
        assert [senate[name][k] for k in ("error", "covered", "interval_score")] == approx(expected)
    house = rows["House seats", DDHQ]
    assert (house["result"], house["error"], house["interval_score"]) == (None, None, None)
    assert house["control_log"] == approx(math.log2(0.84))
    election = project.load(MIDTERMS)[0].election
    assert totals.result(election, election.totals[1], "Democrats") == (258, 270)
    assert rows["Governors", SCORVEC]["result"] == 30


def test_2020_vote_forecasts(project):
    rows = project.table("vote_scores", "us-2020-president")
    assert dict(rows.select("forecaster", "absolute_error").rows()) == approx(
        {ECONOMIST: 2.085, FIVE38: 2.347}, abs=5e-4
    )
