import json
from datetime import date

from pytest import approx

from ballotscore.election import ALL, SHARED
from ballotscore.scoring.track_record import pooled_calibrations, record, rivalries
from tests.scoring.synthetic import NONE, analyse


def held(year, **forecasts):
    """The record of a synthetic election in which the first candidate won every race."""
    races = len(next(iter(forecasts.values())))
    return record(analyse(forecasts, [0] * races, date=date(year, 11, 5)))


def test_the_evidence_is_election_days_however_many_races_they_hold():
    [row] = rivalries(
        [
            held(2030, A=[0.9] * 100, B=[0.5] * 100) | {"offices": ["house"] * 100},
            held(2030, A=[0.9] * 30, B=[0.5] * 30) | {"offices": ["senate"] * 30},
            held(2032, A=[0.5], B=[0.6]),
            held(2034, B=[0.6], A=[0.5]),
        ]
    )
    assert row[:7] == ("B", "A", 3, 4, 132, 2, 1)
    assert row.brier_gap == approx((0.24 - 0.09 - 0.09) / 3)


def test_forecasters_are_compared_only_where_they_met():
    records = [held(2030, A=[0.6, 0.1], B=[0.5, NONE], C=[NONE, 0.1]), held(2032, D=[0.9])]
    assert [row[:7] for row in rivalries(records)] == [
        ("A", "B", 1, 1, 1, 1, 0),
        ("A", "C", 1, 1, 1, 0, 0),
    ]


def test_a_day_with_an_infinite_score_goes_by_brier_score_even_from_the_cache():
    one = held(2030, A=[0.1, 0.1], B=[0, 1])
    both = held(2032, A=[0, 0.5], B=[0, 0.9])
    [row] = rivalries(json.loads(json.dumps([one, both])))
    assert (row.a, row.a_ahead, row.b_ahead) == ("B", 2, 0)


def test_a_name_keeps_its_latest_spelling():
    [row] = rivalries([held(2032, Acme=[0.9], B=[0.5]), held(2030, ACME=[0.9], B=[0.5])])
    assert (row.a, row.election_days) == ("Acme", 2)


def test_a_rank_is_shown_with_the_field_that_it_was_won_in():
    def shown(**forecasts):
        appearances = held(2030, **forecasts)["forecasters"].items()
        return {name: (each["subset"], each["rank"], each["ranked"]) for name, each in appearances}

    two = {"A": [0.6, 0.6], "B": [0.9, NONE]}
    assert shown(**two) == {"A": (SHARED, 2, 2), "B": (SHARED, 1, 2)}
    assert shown(**two, C=[0.5, 0.5]) == {"A": (ALL, 1, 2), "B": (SHARED, 1, 3), "C": (ALL, 2, 2)}


def test_calibration_pools_the_races_of_every_election():
    records = [record(analyse({"A": [0.7] * 2}, winners)) for winners in ([0, 0], [0, 1])]
    pooled = pooled_calibrations(records)["A"]
    assert (pooled.forecasts, pooled.fitted.tolist()) == (4, [0.75])


def test_two_configs_of_one_election_count_each_race_once():
    one = held(2030, A=[0.9, 0.8, 0.7], B=[0.5, 0.5, NONE])
    later_runs = held(2030, A=[0.91, 0.8, 0.69], B=[0.5, 0.51, 0.5]) | {"title": "Again"}
    renamed = later_runs | {"winners": ["ann"] * 3}
    for other in (one, later_runs, renamed):
        [row] = rivalries([one, other])
        assert (row.elections, row.races) == (1, 2 if other is one else 3)
        assert pooled_calibrations([one, other])["A"].forecasts == 3


def test_two_elections_of_one_day_may_share_their_places_and_winners():
    president = held(2030, A=[0.9, 0.8, 0.7], B=[0.5, 0.5, 0.5])
    senate = held(2030, A=[0.6, 0.95], B=[0.7, 0.8]) | {"title": "Senate"}
    [row] = rivalries([president, senate])
    assert (row.election_days, row.elections, row.races) == (1, 2, 5)
