from dataclasses import replace

import numpy as np
from pytest import approx

from ballotscore.scoring.analysis import Analysis
from ballotscore.scoring.breakdowns import edge, largest_misses
from ballotscore.scoring.scores import NAMED
from tests.scoring.synthetic import NONE, analyse, edit, make

FORECASTS = {"A": [0.2, 1, NONE, 0.1], "B": [0.4, 1, 0.3, 0.1]}
WINNERS = [0, 0, 0, None]


def test_largest_misses_leave_out_what_was_no_miss():
    scores = analyse(FORECASTS, WINNERS).scores
    assert largest_misses(scores, np.array([True, True]), 9) == [(0, 0), (1, 2), (1, 0)]
    assert largest_misses(scores, np.array([False, True]), 1) == [(1, 2)]


def test_the_best_in_a_race_may_tie_and_needs_a_rival():
    assert analyse(FORECASTS, WINNERS).best.astype(int).tolist() == [[0, 1, 0, 0], [1, 1, 0, 0]]


def test_an_edge_is_positive_for_the_better_forecast_under_both_rules():
    scores, races = analyse(FORECASTS, WINNERS).scores, np.array([True, False, True, True])
    for metric, gain in (("log_total", 1), ("brier", 0.28)):
        assert edge(scores, 1, 0, races, NAMED[metric]) == approx(
            [gain, NONE, NONE, NONE], nan_ok=True
        )


def test_each_party_has_a_bias_where_it_stands():
    p, stands = [[0.5, 0.3, 0.2], [0.6, 0.4, 0]], np.array([[1, 1, 1], [1, 1, 0]], bool)
    assert [row[1:] for row in analyse({"A": p}, [2, 0], on_ballot=stands).party_biases] == [
        approx(("Red", 2, 1.1, 1, -0.05)),
        approx(("Blue", 2, 0.7, 0, -0.35)),
        approx(("Green", 1, 0.2, 1, 0.8)),
    ]


def test_party_bias_where_the_first_party_meets_different_rivals():
    election = make({"A": [0.7, 0.6]}, [0, 0])
    assert Analysis(election).party_biases == []
    ballots = [["Red", "Blue"], ["Red", "Green"]]
    duels = Analysis(replace(election, listed=["Red", "Blue", "Green"], candidates=ballots))
    biases = {row.candidate: row.bias for row in duels.party_biases}
    assert biases == approx({"Red": 0.35, "Blue": -0.3, "Green": -0.4})


def test_ratings_count_wins_from_the_first_candidates_best_category_down():
    election = make({"A": [NONE] * 5}, [1, 0, 1, 0, None])
    edit(
        election.forecasters, 0, ratings=["Safe Blue", "Toss-up", "Toss-up", "Safe Red", "Safe Red"]
    )
    assert [row[1:] for row in Analysis(election).ratings] == [
        ("Safe Red", 1, "Red", 1),
        ("Toss-up", 2, "Blue", 1),
        ("Toss-up", 2, "Red", 1),
        ("Safe Blue", 1, "Blue", 1),
    ]
