"""The scores of a total against scoringrules, on random inputs."""

import numpy as np
import pytest
import scoringrules
from pytest import approx

from ballotscore.election import Distribution, Total, TotalForecast
from ballotscore.scoring.totals import total_scores
from tests.scoring.synthetic import make


def score(real, **given):
    forecast = TotalForecast("A", "Red", None, "", **given)
    total = Total("Seats", None, np.ones(1, bool), {}, {"Red": 25}, {"Red": real}, None, [forecast])
    return total_scores(make({"A": [0.5]}, [0]), total)[0]


@pytest.mark.parametrize("seed", range(30))
def test_draws(seed):
    rng = np.random.default_rng(seed)
    draws, real = rng.integers(50, size=rng.integers(1, 200)) * 1.0, float(rng.integers(60))
    row = score(real, distribution=Distribution.of(draws))
    assert row.crps == approx(scoringrules.crps_ensemble(real, draws, estimator="nrg"))
    ends = np.quantile(draws, [0.1, 0.5, 0.9], method="inverted_cdf").tolist()
    assert [row.low, row.estimate, row.high] == ends
    assert row.interval_score == approx(scoringrules.interval_score(real, row.low, row.high, 0.2))
    assert row.p_control == approx(np.mean(draws >= 25))


@pytest.mark.parametrize("seed", range(30))
def test_intervals_at_any_level(seed):
    rng = np.random.default_rng(seed)
    (low, high), real, level = np.sort(rng.uniform(0, 50, 2)), rng.uniform(0, 50), rng.uniform()
    expected = scoringrules.interval_score(real, low, high, 1 - level)
    assert score(real, interval=(low, high, level)).interval_score == approx(expected)
