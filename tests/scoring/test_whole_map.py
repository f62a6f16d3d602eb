import math

import numpy as np
import pytest
import scoringrules
from pytest import approx

from ballotscore.election import Distribution, Draws, Total
from ballotscore.scoring import whole_map
from ballotscore.scoring.analysis import Analysis
from ballotscore.scoring.totals import crps
from ballotscore.scoring.whole_map import energy_score, histogram
from tests.scoring.synthetic import edit, make

pytestmark = pytest.mark.filterwarnings("error::RuntimeWarning")


def simulated(draws, winners, *, races=None, shares=None, totals=None, whole=(), **options):
    election = make({"A": [0.5] * len(winners)}, winners, totals=list(whole), **options)
    races = np.array(races or range(len(winners)))
    edit(election.forecasters, 0, draws=Draws(races, np.array(draws, np.int16), shares, totals))
    return election


def score(*arguments, **options):
    [row] = Analysis(simulated(*arguments, **options)).maps
    return row


@pytest.mark.parametrize(("draws", "races"), [(2, 1), (40, 6), (600, 3)])
def test_scoringrules_gives_the_same_fair_energy_score(draws, races):
    rng = np.random.default_rng(draws)
    x, y = rng.normal(size=(draws, races)), rng.normal(size=races)
    assert energy_score(x, y) == approx(scoringrules.es_ensemble(y, x, estimator="fair"), abs=1e-9)


def test_a_subsample_is_seeded_close_and_disclosed(monkeypatch):
    rng = np.random.default_rng(0)
    draws = rng.random((1500, 12)) < np.sort(rng.random(1500))[:, None]
    exact = score(draws, [0, 1] * 6)
    monkeypatch.setattr(whole_map, "PAIRED_DRAWS", 500)
    once, again = (score(draws, [0, 1] * 6) for _ in range(2))
    assert (exact.subsampled, once.subsampled) == (False, True)
    assert exact.energy != once.energy == again.energy == approx(exact.energy, rel=0.02)


@pytest.mark.parametrize("result", [-5, 0, 17, 40, 60])
def test_crps_against_scoringrules_and_the_sum_over_totals(result):
    totals = np.random.default_rng(1).integers(41, size=150).astype(float)
    summed = sum((np.mean(totals <= k) - (result <= k)) ** 2 for k in range(-10, 70))
    assert crps(Distribution.of(totals), result) == approx(summed)
    assert summed == approx(scoringrules.crps_ensemble(result, totals, estimator="nrg"))


def test_races_that_move_together_make_the_map_likelier_than_its_parts():
    row = score([[0, 0, 0]] * 50 + [[1, 1, 1]] * 50, [0, 0, 0])
    assert (row.matches, row.map_bits, row.summed_bits, row.map_bound) == (50, -1, -3, None)
    assert row.map_error == approx(math.sqrt(0.5 * 0.5 / 100) / 0.5 / math.log(2))


def test_under_ten_matches_is_flagged():
    flags = [score([[0]] * count + [[1]] * 50, [0]).few_matches for count in (9, 10)]
    assert flags == [True, False]


def test_no_match_gives_a_bound_and_no_score():
    row = score([[0, 1]] * 1000, [0, 0])
    assert (row.matches, row.map_bits, row.map_error) == (0, None, None)
    assert (1 - 2**row.map_bound) ** 1000 == approx(0.05)


def test_each_race_called_wrong_adds_one_to_the_squared_distance():
    assert score([[1, 2, 0, 1]] * 3, [0, 0, 0, 0]).energy == approx(math.sqrt(3))
    assert score([[0, 1]] * 3, [0, 1]).energy == 0
    draws = np.random.default_rng(2).integers(2, size=(80, 5))
    expected = scoringrules.es_ensemble(np.array([0.0, 1, 1, 0, 0]), draws * 1.0, estimator="fair")
    assert score(draws, [0, 1, 1, 0, 0]).energy == approx(expected, rel=1e-5)


def test_the_energy_of_shares_needs_the_vote():
    election = simulated([[0, 0]] * 2, [0, 0], shares=np.array([[0.63, 0.56]] * 2))
    assert Analysis(election).maps[0].energy_shares is None
    for n in range(2):
        edit(election.races, n, votes={"Red": 6, "Blue": 4})
    assert Analysis(election).maps[0].energy_shares == approx(5)


def test_the_total_adds_up_each_draws_weights():
    row = score([[0, 0], [0, 1], [1, 0], [1, 1]], [0, 1], weights=[10, 3])
    assert (row.total_mean, row.total_low, row.total_high) == (6.5, 0, 13)
    assert (row.total_result, row.total_percentile) == (10, 0.625)
    assert row.crps == approx(3 * 0.25**2 + 7 * 0.5**2 + 3 * 0.25**2)


def test_a_publishers_own_total_meets_the_configured_result():
    row = score(
        [[0], [1]],
        [0],
        totals=np.array([300.0, 200]),
        whole=[Total(None, None, np.ones(1, bool), {}, {}, {"Red": 306})],
    )
    assert (row.total_result, row.total_percentile, row.crps) == (306, 1, approx(31))


def test_an_undecided_race_matches_anything_and_leaves_the_total_open():
    row = score([[0, 0], [0, 1], [1, 1]], [0, None])
    assert (row.races, row.matches, row.total_mean) == (1, 2, 1)
    assert (row.total_result, row.crps) == (None, None)


def test_draws_of_some_races_give_no_total():
    row = score([[1], [0]], [0, 1], races=[1])
    assert (row.races, row.matches, row.summed_bits, row.total_mean) == (1, 1, -1, None)


def test_one_draw_has_no_energy_score():
    assert score([[0]], [0]).energy is None


def test_bars_hold_whole_totals_and_every_draw():
    bars = histogram(np.array([0.0, 1, 2, 5]), bars=3)
    assert bars == [(0, 2, 0.5), (2, 4, 0.25), (4, 6, 0.25)]
