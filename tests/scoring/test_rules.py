import math

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st
from pytest import approx
from sklearn.metrics import brier_score_loss, log_loss

from ballotscore.scoring.rules import brier_score, called, log_score, signed_error
from tests.scoring.synthetic import NONE, analyse, distributions

pytestmark = pytest.mark.filterwarnings("error::RuntimeWarning")
FAVOURITE = np.array([0.8, 0.2])


def test_a_favourite_at_80_percent():
    assert log_score(FAVOURITE, 1) == approx(-2.3219, abs=5e-5)
    assert [brier_score(FAVOURITE, winner) for winner in (0, 1)] == approx([0.04, 0.64])
    assert [signed_error(FAVOURITE, winner)[0] for winner in (0, 1)] == approx([0.2, -0.8])


def test_brier_score_of_three_candidates_is_halved():
    assert brier_score(np.array([0.5, 0.3, 0.2]), 0) == approx(0.19)


def test_certainty_is_not_clipped():
    certain = np.array([1.0, 0.0])
    assert [log_score(certain, winner) for winner in (0, 1)] == [0, -math.inf]
    assert [brier_score(certain, winner) for winner in (0, 1)] == [0, 1]


@pytest.mark.parametrize(
    ("p", "winner", "credit"),
    [
        ([0.6, 0.4], 0, 1),
        ([0.6, 0.4], 1, 0),
        ([0.5, 0.5], 1, 1 / 2),
        ([0.4, 0.4, 0.2], 2, 0),
        ([0.4, 0.35, 0.25], 0, 1),
        ([1 / 3, 1 / 3, 1 - 2 / 3], 0, 1 / 3),
    ],
)
def test_joint_favourites_share_a_call(p, winner, credit):
    assert called(np.array(p), winner) == approx(credit)


def test_a_floor_changes_the_log_score_only():
    plain, floored = (analyse({"A": [0, 0.01, 0.5]}, [0, 0, 0], floor=f) for f in (None, 0.01))
    assert floored.scores["log"][0] == approx(np.log2([0.01, 0.01, 0.5]))
    assert floored.floored[0].tolist() == [True, False, False]
    assert not plain.floored.any()
    for name in ("p_winner", "brier", "error", "called"):
        assert np.array_equal(plain.scores[name], floored.scores[name])


def test_missing_and_undecided_races_have_no_score():
    for values in analyse({"A": [0.7, NONE, 0.7]}, [0, 0, None]).scores.values():
        assert np.isnan(values[0]).tolist() == [False, True, True]


def test_signed_error_needs_a_first_candidate_who_stands():
    p, stands = [[0.6, 0.4, 0], [0, 0.5, 0.5]], np.array([[1, 1, 0], [0, 1, 1]], bool)
    assert analyse({"A": p}, [0, 1], on_ballot=stands).scores["error"][0] == approx(
        [0.4, NONE], nan_ok=True
    )
    assert np.isnan(analyse({"A": p}, [0, 1], listed=[]).scores["error"]).all()


@pytest.mark.parametrize("candidates", [2, 3, 5])
def test_scikit_learn_agrees(candidates):
    rng = np.random.default_rng(candidates)
    p, winners = rng.dirichlet(np.ones(candidates), 200), rng.integers(candidates, size=200)
    weights = rng.uniform(0, 50, 200)
    analysis = analyse({"A": p}, winners, weights=weights)
    for boards, weight in ((analysis.boards, None), (analysis.weighted_boards, weights)):
        [row] = boards["All races"]
        assert row.scores["log_mean"] == approx(
            -log_loss(winners, p, sample_weight=weight) / math.log(2)
        )
        assert row.scores["brier"] == approx(
            brier_score_loss(winners, p, sample_weight=weight, scale_by_half=True)
        )


@given(st.integers(2, 5).flatmap(lambda n: st.tuples(distributions(n), distributions(n))))
def test_only_the_truth_gets_the_best_expected_score(pair):
    truth, other = pair
    winners = np.flatnonzero(truth)
    for score, sign in ((log_score, 1), (brier_score, -1)):
        honest, dishonest = (sign * truth[winners] @ score(p, winners) for p in pair)
        assert honest == approx(dishonest) if np.allclose(truth, other) else honest > dishonest
