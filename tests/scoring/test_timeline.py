import math
from datetime import timedelta

import pytest
from pytest import approx

from ballotscore.scoring.timeline import chances
from tests.scoring.synthetic import DAY, NONE, analyse, campaign
from tests.support import write

pytestmark = pytest.mark.filterwarnings("error::RuntimeWarning")


def before(days):
    return DAY - timedelta(days=days)


def daily(analysis, name):
    return {row.days_before: row.brier for row in analysis.campaign.daily if row.forecaster == name}


def spans(analysis):
    return {row.forecaster: (row.first_day, row.last_day) for row in analysis.campaign.window}


def test_scores_are_averaged_and_not_probabilities(tmp_path):
    project = write(
        tmp_path,
        {
            "config/synthetic.yml": """
                title: A synthetic election
                date: 2030-11-05
                candidates: [Red, Blue]
                results: {file: data/results.csv, columns: {race: race, winner: winner}}
                forecasters:
                  A: {file: data/a.csv, columns: {race: race, time: day}, probabilities: {Red: p}}
            """,
            "data/results.csv": "race,winner\nNorth,Red\n",
            "data/a.csv": """
                race,day,p
                North,2030-11-03,0.1
                North,2030-11-04,0.9
                North,2030-11-05,1
            """,
        },
    )
    [row] = project.table("window_scores").to_dicts()
    assert (row["days"], row["brier"]) == (2, approx(0.41))
    assert row["log_mean"] == approx(math.log2(0.1 * 0.9) / 2)


def test_a_forecast_is_carried_forward_and_never_back():
    analysis = campaign({"A": {5: [0.5], 2: [0.9]}, "B": {3: [0.8]}}, [0])
    assert daily(analysis, "A") == approx({5: 0.25, 4: 0.25, 3: 0.25, 2: 0.01, 1: 0.01})
    assert daily(analysis, "B") == approx({3: 0.04, 2: 0.04, 1: 0.04})
    paths = chances(analysis.election, analysis.election.winner)
    assert paths[1][0] == approx([NONE, NONE, 0.8, 0.8, 0.8], nan_ok=True)


def test_every_daily_score_is_on_the_same_races():
    forecasts = {"A": {3: [0.5, NONE, 0], 2: [NONE, 0.7, NONE]}, "B": {3: [0.9, 0.9, NONE]}}
    analysis = campaign(forecasts, [0, 0, 0])
    assert daily(analysis, "A") == approx({2: 0.17, 1: 0.17})
    assert {row.races for row in analysis.campaign.daily} == {2}


def test_the_window_holds_the_days_and_races_that_all_share():
    forecasts = {"A": {4: [0, 0], 3: [0.5, 0], 2: [0.5, 0.5]}, "B": {3: [0.9, NONE], 2: [0.9, 0.8]}}
    second, first = sorted(campaign(forecasts, [0, 0]).campaign.window)
    assert (first.rank, first.days, first.races) == (1, 3, 2)
    assert first.brier == approx((3 * 0.01 + 2 * 0.04) / 5)
    assert (second.rank, second.log_mean) == (2, -1)


def test_a_configured_window_includes_both_ends():
    forecasts = {"A": {6: [0], 4: [0.5], 3: [0.9], 2: [0]}}
    [row] = campaign(forecasts, [0], window=(before(4), before(3))).campaign.window
    assert (row.days, row.brier) == (2, approx(0.13))


def test_a_latecomer_shortens_a_configured_window_only_if_no_contest_remains():
    forecasts, window = {"A": {9: [0.6]}, "Late": {3: [0.9]}}, (before(6), None)
    two = campaign(forecasts, [0], window=window)
    assert spans(two) == dict.fromkeys(["A", "Late"], (before(3), before(1)))
    three = campaign(forecasts | {"B": {7: [0.7]}}, [0], window=window)
    assert spans(three) == dict.fromkeys("AB", (before(6), before(1)))


def test_a_window_outside_the_campaign_is_empty():
    assert spans(campaign({"A": {3: [0.6]}}, [0], window=(before(20), before(10)))) == {}


def test_a_final_forecast_alone_is_no_campaign():
    assert analyse({"A": [0.6]}, [0]).campaign == ([], [])
    assert list(spans(campaign({"A": {3: [0.6]}, "Final": {1: [0.9]}}, [0]))) == ["A"]


def test_each_horizon_uses_what_stood_at_the_end_of_its_day():
    forecasts = {
        "A": {30: [0.5, 0.5], 7: [0.6, 0.6], 6: [0.9, 0.9]},
        "B": {29: [0.8, NONE], 1: [1, 1]},
    }
    boards = campaign(forecasts, [0, 0]).horizon_boards
    assert {
        days: [(r.forecaster, r.rank, r.scores["brier"]) for r in boards[days]] for days in boards
    } == {
        1: [("B", 1, 0), ("A", 2, approx(0.01))],
        7: [("A", 1, approx(0.16)), ("B", None, approx(0.04))],
        30: [("A", 1, 0.25)],
    }


def test_without_a_window_a_late_forecaster_does_not_shrink_the_campaign():
    forecasts = {"A": {156: [0.6], 2: [0.7]}, "Late": {2: [0.9], 1: [0.95]}}
    assert spans(campaign(forecasts, [0])) == {"A": (before(156), before(1))}
