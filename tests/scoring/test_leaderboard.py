import math

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st
from pytest import approx

from ballotscore.election import ALL, SHARED
from ballotscore.scoring.analysis import Analysis
from tests.scoring.synthetic import NONE, analyse, contests, edit, make

pytestmark = pytest.mark.filterwarnings("error::RuntimeWarning")


def order(board):
    return [(row.forecaster, row.rank) for row in board]


def test_perfect_calibration_at_80_percent_still_has_error():
    [row] = analyse({"A": [0.8] * 100}, [0] * 80 + [1] * 20).boards[ALL]
    assert (row.scores["brier"], row.scores["bias"], row.scores["called"]) == approx((0.16, 0, 80))


def test_weighted_means_and_total():
    [row] = analyse({"A": [0.8, 0.4]}, [0, 0], weights=[3, 1]).weighted_boards[ALL]
    log_mean = (3 * math.log2(0.8) + math.log2(0.4)) / 4
    assert (row.scores["brier"], row.scores["bias"], row.scores["called"]) == approx((0.12, 0.3, 1))
    assert (row.scores["log_mean"], row.scores["log_total"]) == approx((log_mean, 2 * log_mean))


def test_a_race_without_weight_cannot_cost_infinity():
    [row] = analyse({"A": [0.5, 0]}, [0, 0], weights=[1, 0]).weighted_boards[ALL]
    assert row.scores["log_mean"] == -1


def test_equal_scores_share_a_rank_and_infinity_ranks_last():
    p = np.random.default_rng(0).uniform(0.5, 1, 50)
    forecasts = {"Zero": [0, *[1] * 49], "Up": np.sort(p), "Down": np.sort(p)[::-1], "Low": p / 9}
    board = analyse(forecasts, [0] * 50).boards[ALL]
    assert order(board) == [("Up", 1), ("Down", 1), ("Low", 3), ("Zero", 4)]


def test_partial_coverage_follows_without_a_rank():
    forecasts = {"One": [1, NONE, NONE], "Two": [0.9, 0.9, NONE], "Full": [0.6] * 3}
    analysis = analyse(forecasts, [0, 0, 0])
    assert order(analysis.boards[ALL]) == [("Full", 1), ("Two", None), ("One", None)]
    assert [row.races for row in analysis.boards[ALL]] == [3, 2, 1]
    assert order(analysis.boards[SHARED]) == [("One", 1), ("Two", 2), ("Full", 3)]


def test_lacking_an_undecided_race_costs_no_rank():
    board = analyse({"A": [0.9, NONE], "B": [0.6, 0.6]}, [0, None]).boards[ALL]
    assert order(board) == [("A", 1), ("B", 2)]


def test_shared_races_lead_only_if_fewer_than_two_are_ranked_overall():
    forecasts = {"A": [0.9, NONE], "B": [0.6, 0.6]}
    assert analyse(forecasts, [0, 0]).lead.name == SHARED
    assert analyse(forecasts | {"C": [0.7, 0.7]}, [0, 0]).lead.name == ALL


def test_a_forecaster_can_be_scored_and_not_ranked():
    election = make({"A": [0.9], "B": [0.5]}, [0])
    edit(election.forecasters, 0, ranked=False)
    board = Analysis(election).boards[ALL]
    assert order(board) == [("B", 1), ("A", None)]
    assert board[1].scores["brier"] == approx(0.01)


@given(contests(), st.data())
def test_the_order_of_races_and_candidates_changes_nothing(contest, data):
    forecasts, winners = contest
    races, places = (data.draw(st.permutations(range(n))) for n in forecasts["A"].shape)
    shuffled = {name: p[races][:, places] for name, p in forecasts.items()}
    before = analyse(forecasts, winners)
    after = analyse(shuffled, [places.index(winners[race]) for race in races])
    for boards in ("boards", "yardstick_boards"):
        for old, new in zip(getattr(before, boards)[ALL], getattr(after, boards)[ALL], strict=True):
            # Bias is about whoever is listed first.
            same = {"bias": old.scores["bias"]} if places[0] else {}
            assert (new.forecaster, new.rank, new.races) == (old.forecaster, old.rank, old.races)
            assert new.scores | same == approx(old.scores)
    assert after.calibrations["A"][:4] == approx(before.calibrations["A"][:4])
