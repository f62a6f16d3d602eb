import math

import pytest
from hypothesis import given
from pytest import approx

from ballotscore.election import ALL
from ballotscore.scoring.yardsticks import AVERAGE, COIN
from tests.scoring.synthetic import NONE, analyse, contests

pytestmark = pytest.mark.filterwarnings("error::RuntimeWarning")


def test_the_coin_and_the_average_of_each_race_that_several_covered():
    analysis = analyse({"A": [0.9, 1], "B": [0.7, NONE]}, [0, 0])
    names = ("log_total", "log_mean", "brier")
    rows = analysis.yardstick_boards[ALL]
    assert [(row.forecaster, row.races, *map(row.scores.get, names)) for row in rows] == [
        approx((COIN, 2, -2, -1, 0.25)),
        approx((AVERAGE, 1, math.log2(0.8), math.log2(0.8), 0.04)),
    ]
    assert [row.forecaster for row in analysis.boards[ALL]] == ["A", "B"]


def test_skill_is_measured_on_the_forecasters_own_races():
    skills = analyse({"A": [0.9, 0.1], "B": [0.7, NONE]}, [0, 0]).skills
    assert skills[2:] == [
        approx(("B", COIN, 1, math.log2(0.7 / 0.5), 1 - 0.09 / 0.25)),
        approx(("B", AVERAGE, 1, math.log2(0.7 / 0.8), 1 - 0.09 / 0.04)),
    ]


@pytest.mark.parametrize(
    ("p", "winner", "sides"),
    [
        ([0.5, 0.3, 0.2, 0], 0, 3),
        ([0.6, 0.395, 0.005, 0], 0, 2),
        ([1, 0, 0, 0], 0, 2),
        ([0.6, 0.4, 0, 0], 3, 3),
    ],
)
def test_the_coin_has_a_side_for_each_candidate_in_the_running(p, winner, sides):
    [coin] = analyse({"A": [p]}, [winner]).yardstick_boards[ALL]
    assert coin.scores["log_total"] == approx(-math.log2(sides))


def test_there_is_no_skill_against_a_flawless_or_infinitely_wrong_yardstick():
    right, wrong = (analyse({"A": [1], "B": [1]}, [winner]).skills[1] for winner in (0, 1))
    assert right == ("A", AVERAGE, 1, 0, None)
    assert wrong == ("A", AVERAGE, 1, None, 0)


@given(contests())
def test_the_average_forecast_scores_at_least_the_average_score(contest):
    analysis = analyse(*contest)
    average, board = analysis.yardstick_boards[ALL][1], analysis.boards[ALL]
    assert (
        average.scores["log_total"]
        >= sum(row.scores["log_total"] for row in board) / len(board) - 1e-9
    )
    assert average.scores["brier"] <= sum(row.scores["brier"] for row in board) / len(board) + 1e-9
