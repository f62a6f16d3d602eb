"""The luck range against exact arithmetic, and against elections that it did not simulate."""

import math
from itertools import product

import numpy as np
import pytest
from hypothesis import given
from pytest import approx
from scipy.optimize import brentq
from scipy.special import ndtr, ndtri
from scipy.stats import ttest_1samp

from ballotscore.election import ALL
from ballotscore.scoring import luck
from tests.scoring.synthetic import NONE, analyse, ballots, contests

pytestmark = pytest.mark.filterwarnings("error::RuntimeWarning")

RACES = {
    "two candidates": (
        ballots([0.9, 0.75, 0.6, 0.55, 0.3, 0.2, 0.97]),
        ballots([0.7, 0.6, 0.35, 0.65, 0.1, 0.15, 0.8]),
    ),
    "three candidates": (
        np.array([[6, 3, 1], [4, 2, 4], [2, 7, 1], [7, 1, 2], [3, 3, 4]]) / 10,
        np.array([[4, 3, 3], [2, 5, 3], [1, 5, 4], [5, 4, 1], [4, 1, 5]]) / 10,
    ),
}


def gap_of(analysis, metric, correlation=0.5, *, subset=ALL, pair="AB"):
    return analysis.gaps[subset, frozenset(pair), metric, correlation]


def alike(one, other):
    return list(one) == [approx(x, rel=1e-4) if isinstance(x, float) else x for x in other]


def equally_good(a, b, metric):
    """Each winner's share of the gap in each race, and the truth, found by a root search."""
    if metric == "brier":
        winners = np.eye(a.shape[1])
        losses = [((p[:, None] - winners) ** 2).sum(axis=2) / 2 for p in (a, b)]
        return (losses[0] - losses[1]) / len(a), (a + b) / 2
    gaps = np.log2(a / b)
    shares = [
        brentq(lambda w, r=r: (w * a[r] + (1 - w) * b[r]) @ gaps[r], 0, 1) for r in range(len(a))
    ]
    return gaps, b + np.array(shares)[:, None] * (a - b)


def enumerate_gaps(gaps, truth, correlation):
    """Every possible map's gap and its probability, with Z integrated by quadrature."""
    z, weight = np.polynomial.hermite_e.hermegauss(80)
    first = ndtr((ndtri(truth[:, :1]) - math.sqrt(correlation) * z) / math.sqrt(1 - correlation))
    others = truth[:, 1:, None] / (1 - truth[:, :1, None]) * (1 - first[:, None])
    given_z = np.concatenate([first[:, None], others], axis=1)
    races = np.arange(len(truth))
    maps = np.array(list(product(range(truth.shape[1]), repeat=len(truth))))
    return gaps[races, maps].sum(axis=1), given_z[races, maps].prod(axis=1) @ weight / weight.sum()


@pytest.mark.parametrize("correlation", [0, 0.5, 0.75])
@pytest.mark.parametrize("metric", luck.METRICS)
@pytest.mark.parametrize("kind", RACES)
def test_the_range_agrees_with_exact_enumeration(kind, metric, correlation):
    a, b = RACES[kind]
    found = gap_of(analyse({"A": a, "B": b}, [0] * len(a)), metric, correlation)
    values, chances = enumerate_gaps(*equally_good(a, b, metric), correlation)
    assert found.sd == approx(math.sqrt(chances @ values**2), rel=0.025)
    # The gap takes few values, so compare the tails' probabilities. 0.005 is three Monte Carlo sd.
    for past in (found.low - values, values - found.high):
        assert chances[past > 1e-5].sum() < 0.025 + 0.005
        assert chances[past > -1e-5].sum() > 0.025 - 0.005


def leaning_rivals(metric, elections):
    """Two forecasters who lean opposite ways in 51 synthetic races, and elections at ρ = 0.5."""
    rng = np.random.default_rng(51)
    centre = rng.normal(size=51)
    a, b = (ballots(ndtr(centre + lean).clip(0.002, 0.998)) for lean in (0.3, -0.3))
    gaps, truth = equally_good(a, b, metric)
    swings = rng.multivariate_normal(np.zeros(51), 0.5 + 0.5 * np.eye(51), elections)
    winners = (ndtr(swings) >= truth[:, 0]).astype(int)
    return {"A": a, "B": b}, winners, gaps[np.arange(51), winners]


@pytest.mark.parametrize("metric", luck.METRICS)
def test_equals_are_beyond_luck_one_time_in_twenty_and_fool_a_t_test(metric):
    forecasts, winners, by_race = leaning_rivals(metric, 20_000)
    totals, analysis = by_race.sum(axis=1), analyse(forecasts, winners[0])
    swung, independent = (gap_of(analysis, metric, correlation) for correlation in (0.5, 0))
    outside = (totals < swung.low) | (totals > swung.high)
    assert outside.mean() == approx(0.05, abs=0.01)
    assert np.mean((totals < independent.low) | (totals > independent.high)) > 0.5
    assert np.mean(ttest_1samp(by_race, 0, axis=1).pvalue < 0.05) > 0.5

    # The range is the same whoever wins, so a few elections show that it is what gets declared.
    for trial in np.argsort(totals)[[0, 450, 550, 10_000, -550, -450, -1]]:
        found = gap_of(analyse(forecasts, winners[trial]), metric)
        assert (found.low, found.high) == (swung.low, swung.high)
        assert (found.gap, found.beyond_luck) == (approx(totals[trial]), outside[trial])


@given(contests())
def test_neither_is_expected_to_gain_under_the_assumed_truth(contest):
    a, b = contest[0]["A"], contest[0]["B"]
    for metric in luck.METRICS:
        gaps, truth = luck.stakes(a, b, metric, None)
        assert (truth * gaps).sum(axis=1) == approx(0, abs=1e-9)
        assert truth.sum(axis=1) == approx(1)
        assert truth.min() >= 0


def test_swapping_the_pair_mirrors_the_comparison():
    a, b = RACES["three candidates"]
    forward, backward = (analyse(p, [0, 1, 1, 2, 0]) for p in ({"A": a, "B": b}, {"B": b, "A": a}))
    for key, gap in forward.gaps.items():
        assert alike(luck.seen_by(backward.gaps[key], "A"), gap)


def test_pairs_and_subsets_use_their_own_races_and_share_the_draws(monkeypatch):
    a, b = RACES["two candidates"]
    c = np.where(np.arange(7)[:, None] < 4, b, NONE)
    forecasts, options = {"A": a, "B": b, "C": c}, {"subsets": {"Four": range(4)}}
    analysis = analyse(forecasts, [0] * 7, **options)
    for metric in luck.METRICS:
        partial = gap_of(analysis, metric, pair="AC")
        assert partial.races == 4
        assert alike(
            partial._replace(subset="Four", b="B"), gap_of(analysis, metric, subset="Four")
        )
    monkeypatch.setattr(luck, "_BATCH", 1)  # `analysis` already holds its gaps
    one_by_one = analyse(forecasts, [0] * 7, **options)
    assert list(one_by_one.gaps) == list(analysis.gaps)
    assert all(map(alike, one_by_one.gaps.values(), analysis.gaps.values()))


def test_one_toss_up_is_never_beyond_luck():
    for winner in (0, 1):
        gaps = analyse({"A": [0.7], "B": [0.3]}, [winner]).gaps.values()
        assert [gap.beyond_luck for gap in gaps] == [False] * 6


def test_certainty_in_safe_races_is_no_lead_beyond_luck():
    gap = gap_of(analyse({"A": [1] * 40, "B": [0.999] * 40}, [0] * 40), "log_total")
    assert gap.gap > gap.high == 0
    assert not gap.beyond_luck


def test_an_infinite_gap_keeps_a_finite_range():
    gap = gap_of(analyse({"A": [0.2, 0.5], "B": [0, 0.5]}, [0, 0]), "log_total")
    assert gap.gap == math.inf
    assert (gap.low, gap.high) == approx((math.log2(0.8 / 0.999), math.log2(0.2 / 0.001)), rel=1e-5)


def test_the_range_uses_the_floor():
    gap = gap_of(analyse({"A": [0.4], "B": [0]}, [0], floor=0.05), "log_total")
    assert (gap.gap, gap.high) == approx((3, 3))


def test_no_lead_is_claimed_without_a_first_candidate():
    gaps = analyse({"A": [0.9] * 30, "B": [0.1] * 30}, [0] * 30, listed=[]).gaps.values()
    assert [(gap.correlation, gap.beyond_luck) for gap in gaps] == [(0, False)] * 2
    assert all(not gap.low <= gap.gap <= gap.high for gap in gaps)


def test_no_lead_is_claimed_where_the_only_party_that_swings_hardly_matters():
    def gaps(order):
        def forecast(*chances):
            return [[chances[place] for place in order]] * 30

        forecasts = {"A": forecast(0.04, 0.7, 0.26), "B": forecast(0.04, 0.3, 0.66)}
        found = analyse(forecasts, [order.index(1)] * 30).gaps.values()
        return [gap for gap in found if gap.correlation == 0.5 and gap.metric == "log_total"]

    [minor_first], [main_first] = gaps([0, 1, 2]), gaps([1, 0, 2])
    assert minor_first.gap > minor_first.high and not minor_first.beyond_luck
    assert main_first.high > 2 * minor_first.high


def test_an_infinite_gap_is_not_judged():
    analysis = analyse({"A": [0.9] * 5, "B": [0] + [0.9] * 4}, [0] * 5)
    found = [gap for gap in analysis.gaps.values() if gap.metric == "log_total"]
    assert {(gap.gap, gap.beyond_luck) for gap in found} == {(math.inf, False)}


def test_the_spread_over_several_blocks_of_races_is_that_of_independent_races():
    a, b = np.random.default_rng(0).uniform(0.2, 0.8, (2, 2500))
    gap = gap_of(analyse({"A": a, "B": b}, [0] * 2500), "brier", correlation=0)
    middle = (a + b) / 2
    assert gap.sd == approx(
        np.sqrt(np.sum(4 * (a - b) ** 2 * middle * (1 - middle))) / 2500, rel=0.03
    )
