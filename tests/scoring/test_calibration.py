import numpy as np
import pytest
import xarray as xr
from pytest import approx
from scipy.special import ndtri
from scores.probability import murphy_score
from sklearn.isotonic import IsotonicRegression, isotonic_regression

from ballotscore.scoring.analysis import THRESHOLDS
from ballotscore.scoring.calibration import calibrate, isotonic, murphy
from tests.scoring.synthetic import NONE, analyse

pytestmark = pytest.mark.filterwarnings("error::RuntimeWarning")


def sample(seed, size=300):
    """Synthetic, miscalibrated forecasts in whole percents, so that many are tied."""
    rng = np.random.default_rng(seed)
    p = rng.integers(101, size=size) / 100
    return p, (rng.random(size) < p**2).astype(float)


def test_the_worked_decomposition():
    fit = calibrate(np.array([0.1, 0.4, 0.4, 0.6, 0.9]), np.array([0.0, 0, 1, 0, 1]))
    assert fit.levels.tolist() == [0.1, 0.4, 0.6, 0.9]
    assert fit.fitted == approx([0, 1 / 3, 1 / 3, 1])
    assert fit[1:5] == approx((0.18, 0.046667, 0.106667, 0.24), abs=5e-7)


@pytest.mark.parametrize(("seed", "size"), [(0, 1), (1, 7), (2, 60), (3, 2000)])
def test_scikit_learn_fits_the_same_curve(seed, size):
    p, y = sample(seed, size)
    fit, oracle = calibrate(p, y), IsotonicRegression().fit(p, y)
    assert fit.fitted == approx(oracle.predict(fit.levels))
    assert fit.brier - fit.miscalibration == approx(np.mean((oracle.predict(p) - y) ** 2))
    assert fit.brier == approx(fit.miscalibration - fit.discrimination + fit.uncertainty)


def test_rows_are_fitted_apart():
    rng = np.random.default_rng(0)
    counts = rng.integers(1, 5, 30).astype(float)
    sums = rng.random((20, 30)) * counts
    expected = [isotonic_regression(row / counts, sample_weight=counts) for row in sums]
    assert isotonic(sums, counts) == approx(np.array(expected))


def test_a_rounding_error_does_not_split_a_tie():
    assert calibrate(np.array([0.3, 1 - 0.7]), np.array([0.0, 1])).fitted.tolist() == [0.5]


def test_a_bin_holds_its_lower_edge_and_the_last_holds_one():
    fit = calibrate(np.array([0, 1 - 0.9, 0.3, 0.39, 0.9, 1]), np.array([0.0, 0, 1, 0, 1, 1]))
    assert fit.bins == [
        approx((0, 0.1, 1, 0, 0, 0)),
        approx((0.1, 0.2, 1, 0.1, 0, 0)),
        approx((0.3, 0.4, 2, 0.345, 1, 0.5)),
        approx((0.9, 1, 2, 0.95, 2, 1)),
    ]


def test_two_candidates_give_one_point_a_race_and_more_are_pooled():
    assert analyse({"A": [0.7, NONE, 0.2]}, [0, 0, None]).calibrations["A"].levels.tolist() == [0.7]
    p, stands = [[0.5, 0.3, 0.2], [0.6, 0.4, 0]], np.array([[1, 1, 1], [1, 1, 0]], bool)
    pooled = analyse({"A": p}, [0, 0], on_ballot=stands).calibrations["A"]
    assert pooled.levels.tolist() == [0.2, 0.3, 0.4, 0.5, 0.6]
    assert pooled.fitted.tolist() == [0, 0, 0, 1, 1]


@pytest.mark.parametrize("seed", range(3))
def test_scores_draws_the_same_murphy_diagram(seed):
    p, y = sample(seed)
    oracle = murphy_score(
        xr.DataArray(p), xr.DataArray(y), THRESHOLDS.tolist(), functional="expectile", alpha=0.5
    )
    assert murphy(p, y, THRESHOLDS) == approx(2 * oracle["total"].values)


def test_twice_the_area_under_the_murphy_diagram_is_the_brier_score():
    p, y = sample(0)
    losses = murphy(p, y, (np.arange(100) + 0.5) / 100)
    assert 2 * losses.mean() == approx(np.mean((p - y) ** 2))


@pytest.mark.parametrize("candidates", [2, 3])
def test_the_band_holds_a_calibrated_curve_nine_times_in_ten(candidates):
    rng = np.random.default_rng(candidates)
    p = rng.dirichlet(np.ones(candidates), 300)
    band = analyse({"A": p}, [0] * len(p)).bands["A"]
    checked = 1 if candidates == 2 else candidates
    levels, curves = p[:, :checked].ravel(), []
    order = np.argsort(levels)
    for _ in range(1500):
        swing = np.sqrt(0.5) * (rng.normal() + rng.normal(size=len(p)))
        runner_up = np.where(rng.random(len(p)) * (1 - p[:, 0]) < p[:, 1], 1, candidates - 1)
        winner = np.where(swing < ndtri(p[:, 0]), 0, runner_up)
        y = (winner[:, None] == np.arange(checked)).ravel()[order]
        curves.append(np.interp(band.levels, levels[order].round(12), isotonic_regression(y * 1.0)))
    # A curve often sits at exactly 0 or 1, on the band's edge, so 90% lies between these two.
    past = np.maximum(band.low - curves, curves - band.high)
    with_edges, without = np.mean(past < 1e-9, axis=0), np.mean(past < -1e-9, axis=0)
    assert np.median(without) - 0.015 < 0.9 < np.median(with_edges) + 0.015
    # At one probability, the band's own 400 draws and these leave an error of about 0.016.
    assert without.max() - 0.05 < 0.9 < with_edges.min() + 0.05


def test_there_is_no_band_without_a_first_candidate():
    assert analyse({"A": [0.7, 0.2]}, [0, 1], listed=[]).bands == {}
