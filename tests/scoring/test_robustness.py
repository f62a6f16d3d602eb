from itertools import product

import numpy as np
import pytest
from hypothesis import example, given, settings
from hypothesis import strategies as st

from ballotscore.election import ALL
from ballotscore.scoring.analysis import Analysis
from tests.scoring.synthetic import NONE, analyse, ballots, campaign, contests, edit, make

pytestmark = pytest.mark.filterwarnings("error::RuntimeWarning")


def ranks(analysis):
    return {variant.choice: variant.ranks for variant in analysis.variants}


def totals(forecasts, winners):
    """By brute force, more being better: the log totals or, if all are −∞, the Brier totals."""
    board = analyse(forecasts, winners).boards[ALL]
    lost = all(row.scores["log_total"] == -np.inf for row in board)
    return {
        row.forecaster: -row.scores["brier"] if lost else row.scores["log_total"] for row in board
    }


def leaders(forecasts, winners):
    scores = totals(forecasts, winners)
    return sorted(name for name, score in scores.items() if score >= max(scores.values()) - 1e-9)


def test_ranks_under_each_choice():
    forecasts = {"Bold": [0.0, *[0.99] * 9], "Timid": [0.5] * 10}
    analysis = analyse(forecasts, [0] * 10, weights=[30, *[1] * 9], subsets={"Rest": range(1, 10)})
    assert ranks(analysis) == {
        "Log score": [2, 1],
        "Brier score": [1, 2],
        "Log score, weighted": [2, 1],
        "Brier score, weighted": [2, 1],
        "Floor of 0.01": [1, 2],
        "Floor of 0.0001": [2, 1],
        "Rest": [1, 2],
    }


def test_a_configured_floor_is_also_taken_away():
    found = ranks(analyse({"A": [0, *[1] * 9], "B": [0.5] * 10}, [0] * 10, floor=0.01))
    assert (found["Log score"], found["No floor"]) == ([1, 2], [2, 1])
    assert "Floor of 0.01" not in found


def test_only_ratings_are_read_in_other_ways():
    election = make({"Rater": [0.8], "Model": [0.85], "Other": [0.7]}, [0])
    edit(election.forecasters, 0, kind="ratings")
    found = [variant.ranks for variant in Analysis(election).variants if variant.kind == "ratings"]
    assert found == [[3, 1, 2], [1, 2, 3]]


def test_earlier_cut_offs_that_differ_are_listed():
    found = ranks(campaign({"A": {8: [0.2], 2: [0.9]}, "B": {8: [0.6]}}, [0]))
    assert (found["Log score"], found["7 days before"]) == ([1, 2], [2, 1])
    assert "1 day before" not in found


@settings(max_examples=100)
@given(contests())
@example(({"A": ballots([0, 0.9, 0.4]), "B": ballots([0, 0.5, 0.5])}, [0, 0, 0]))
def test_pivotal_races_against_brute_force(contest):
    forecasts, winners = contest
    now, expected = leaders(forecasts, winners), []
    for race in range(len(winners)):
        then = leaders(forecasts, [*winners[:race], None, *winners[race + 1 :]])
        if set(now) - set(then):
            expected.append((race, then))
    assert analyse(forecasts, winners).pivots == expected


def brute_force_challengers(forecasts, winners, open_races, leader):
    chances = sum(forecasts.values())
    options = [np.flatnonzero(chances[race]) for race in range(open_races)]
    found = set()
    for outcome in product(*options):
        final = totals(forecasts, [*outcome, *winners[open_races:]])
        found |= {name for name, score in final.items() if score >= final[leader] - 1e-9}
    return found - {leader}


@pytest.mark.parametrize("least", [0, 1], ids=["with zeros", "without"])
@settings(max_examples=100)
@given(data=st.data())
def test_challengers_against_brute_force(least, data):
    forecasts, winners = data.draw(contests(least=least))
    count = data.draw(st.integers(1, min(2, len(winners) - 1)))
    called = data.draw(st.integers(0, count))
    known = [*winners[:called], *[None] * (count - called), *winners[count:]]
    analysis = analyse(forecasts, known, provisional=range(called))
    leader = analysis.finding.leaders[0]
    expected = brute_force_challengers(forecasts, winners, count, leader)
    expected -= set(analysis.finding.leaders)
    assert analysis.suspense.races == list(range(count))
    if forecasts[leader][:count].all():
        assert set(analysis.suspense.challengers) == expected
    else:  # a leader who could fall to −∞ is safe from nobody
        assert set(analysis.suspense.challengers) >= expected


def test_nothing_is_open_once_all_is_final():
    assert analyse({"A": [0.6], "B": [0.6]}, [0]).suspense == ([], [])


def test_a_provisional_call_may_be_reversed():
    analysis = analyse({"A": [0.9, 0.6], "B": [0.6, 0.6]}, [0, 0], provisional=[0])
    assert analysis.suspense == ([0], ["B"])


def test_an_upset_that_nobody_thought_possible_is_not_considered():
    assert analyse({"A": [0.9, 1], "B": [0.6, 1]}, [0, None]).suspense == ([1], [])


def test_a_leader_who_lacks_an_open_race_will_lose_the_rank():
    forecasts = {"A": [0.9, NONE], "B": [0.2, 0.5], "C": [0.1, 0.5]}
    assert analyse(forecasts, [0, None]).suspense.challengers == ["B", "C"]


def test_a_rival_who_lacks_an_open_race_can_still_lead_on_the_shared_races():
    forecasts = {"A": [0.6, 0.1, 0.5], "B": [0.5, 0.9, NONE]}
    assert analyse(forecasts, [0, None, None]).suspense.challengers == ["B"]
    assert analyse(forecasts, [0, 0, 0]).finding.leaders == ["B"]
