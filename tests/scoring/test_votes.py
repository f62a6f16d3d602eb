import numpy as np
import pytest
import scoringrules
from pytest import approx

from ballotscore.election import VoteForecast
from ballotscore.scoring.votes import interval_score, results, vote_errors
from tests.scoring.synthetic import NONE, edit, make

pytestmark = pytest.mark.filterwarnings("error::RuntimeWarning")


def voted(**forecasts):
    """Red takes 54%, 36% and 45% of a synthetic vote, of which others take 10%."""
    election = make(dict.fromkeys(forecasts, [0.5] * 3), [0, 1, 0])
    for n, red in enumerate((540, 360, 450)):
        edit(election.races, n, votes={"Red": red, "Blue": 900 - red}, total=1000)
    for n, votes in enumerate(forecasts.values()):
        edit(election.forecasters, n, votes=[votes])
    return election


def forecast(estimate, *, quantity="share", spread=NONE, level=NONE):
    estimate = np.array(estimate)
    levels = np.broadcast_to(level, 3)
    return VoteForecast(quantity, "Red", estimate, estimate - spread, estimate + spread, levels)


@pytest.mark.parametrize("level", [0.5, 0.8, 0.95])
def test_scoringrules_gives_the_same_interval_score(level):
    rng = np.random.default_rng(0)
    (low, high), result = np.sort(rng.normal(size=(2, 200)), axis=0), rng.normal(size=200)
    expected = scoringrules.interval_score(result, low, high, 1 - level)
    assert interval_score(low, high, result, level=level) == approx(expected)


def test_the_three_quantities():
    election = voted(A=forecast([0.5] * 3))
    assert results(election, "share", "Red") == approx([0.54, 0.36, 0.45])
    assert results(election, "two_party", "Red") == approx([0.6, 0.4, 0.5])
    assert results(election, "margin", "Red") == approx([0.18, -0.18, 0])


def test_a_vote_that_the_results_do_not_give_is_not_scored():
    election = voted(A=forecast([0.5] * 3))
    edit(election.races, 0, total=None)
    edit(election.races, 1, winner=None)
    assert results(election, "margin", "Red") == approx([NONE, NONE, 0], nan_ok=True)
    assert results(election, "two_party", "Red") == approx([0.6, NONE, 0.5], nan_ok=True)


def test_errors_and_intervals_in_percentage_points():
    [row], errors = vote_errors(voted(A=forecast([0.56, 0.41, 0.44], spread=0.02, level=0.8)))
    assert [each.error for each in errors] == approx([-2, -5, 1])
    assert (row.absolute_error, row.signed_error, row.remaining_error) == approx((8 / 3, -2, 2))
    assert row.same_direction == 2
    # The first result lies on its interval's edge, and the second 3 points outside.
    assert (row.coverage, row.width, row.interval_score) == approx((2 / 3, 4, 4 + 10 * 3 / 3))


def test_summaries_compare_one_quantity_on_the_same_races():
    election = voted(
        A=forecast([0.5, 0.5, 0.5]),
        B=forecast([0.53, NONE, NONE]),
        C=forecast([0.6, 0.4, 0.5], quantity="two_party"),
    )
    summaries, errors = vote_errors(election)
    assert [row[:4] for row in summaries] == [
        approx(("A", "share", 1, 4)),
        approx(("B", "share", 1, 1)),
        approx(("C", "two_party", 3, 0)),
    ]
    assert {row.interval_score for row in summaries} == {None}
    assert len(errors) == 7


def test_intervals_of_different_levels_stay_apart():
    mixed = forecast([0.54, 0.36, 0.5], spread=0.01, level=[0.8, 0.8, 0.95])
    rows, _ = vote_errors(voted(A=mixed))
    assert [(row.level, row.intervals, row.coverage) for row in rows] == [(0.8, 2, 1), (0.95, 1, 0)]
