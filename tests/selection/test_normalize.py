import math

import pytest
from pytest import approx

from tests.selection.small import DATED, LONG, account, chances, election, model
from tests.support import refusal

TWO = "columns: {race: race}, probabilities: {Ann: a, Bob: b}"
THREE = "columns: {race: race}, probabilities: {Ann: a, Bob: b, Cy: c}"


def wide(root, keys, cells, config=""):
    return election(root, model(keys) + config, model=f"race,a,b,c\nNorth,{cells}\nSouth,0,1,0\n")


@pytest.mark.parametrize(
    ("keys", "b"),
    [
        (TWO, 0.47),
        (TWO, 0.53),
        (f"{TWO}, normalize: true", 0.1),
        (f"{TWO}, kind: market", 0.7),
    ],
)
def test_sums_are_divided_out_and_disclosed(tmp_path, keys, b):
    project = wide(tmp_path, keys, f"0.5,{b},")
    assert chances(project)["Ann"] == approx(0.5 / (0.5 + b))
    assert (account(project)["normalised"], account(project)["sums"]) == (1, f"{0.5 + b:g}")


@pytest.mark.parametrize(
    ("keys", "cells", "total"),
    [(TWO, "0.5,0.469,", 0.969), (TWO, "0.5,0.531,", 1.031), (f"{TWO}, kind: market", "0,0,", 0)],
)
def test_other_sums_are_refused(tmp_path, keys, cells, total):
    message = refusal(wide(tmp_path, keys, cells))
    assert f"data/model.csv, line 2: the probabilities for 'North' sum to {total}." in message


def test_rest_takes_the_remainder(tmp_path):
    project = wide(tmp_path, f"{TWO}, rest: Cy", "0.5,0.25,")
    assert chances(project) == {"Ann": 0.5, "Bob": 0.25, "Cy": 0.25}


@pytest.mark.parametrize("more", ["", ", normalize: true", ", kind: market"])
def test_one_of_three_candidates_is_never_made_certain(tmp_path, more):
    config = model(f"columns: {{race: race}}, probabilities: {{Ann: p}}{more}")
    assert "set `rest`" in refusal(election(tmp_path, config + "candidates: [Ann, Bob, Cy]"))


@pytest.mark.parametrize(
    ("keys", "cells"),
    [
        (TWO, ",,"),
        (TWO, "NA,n/a,"),
        (THREE, "0.5,,0.1"),
        (THREE, "0.5,,"),
        (f"{THREE}, normalize: true", "0.5,0.2,"),
        (f"{THREE}, kind: market", "0.5,0.2,"),
        (f"{TWO}, rest: Cy", "0.5,,"),
    ],
)
def test_an_empty_cell_is_a_missing_forecast_and_never_a_zero(tmp_path, keys, cells):
    found = account(wide(tmp_path, keys, cells))
    assert found["missing"] == ["North"]
    assert "empty cell: 1, the first at data/model.csv, line 2" in found["remarks"][0]


@pytest.mark.parametrize(("keys", "cells"), [(THREE, "0.75,0.25,"), (TWO, "0.75,,")])
def test_an_empty_cell_does_no_harm_where_the_others_say_everything(tmp_path, keys, cells):
    assert chances(wide(tmp_path, keys, cells))["Bob"] == 0.25


def test_the_rival_does_not_inherit_the_chance_of_an_empty_party_colleague(tmp_path):
    config = model("columns: {race: race, candidate: who, party: party, probability: p}")
    project = election(tmp_path, config, model="race,who,party,p\nNorth,Kim,D,0.5\nNorth,Lee,D,\n")
    assert account(project)["missing"] == ["North", "South"]


def test_whoever_inherits_a_chance_is_shown_with_it(tmp_path):
    text = "race,day,who,p\nNorth,2020-10-01,Ann,0.5\nNorth,2020-10-01,Cy,0.5\n"
    project = election(tmp_path, model(DATED), model=text + "North,2020-10-02,Ann,0.75\n")
    assert chances(project) == {"Ann": 0.75, "Bob": 0.25, "Cy": 0}


def test_a_winner_who_was_left_out_had_no_chance(tmp_path):
    text = "race,who,p\nNorth,Bob,0.5\nNorth,Cy,0.5\nSouth,Ann,0.5\n"
    scores = election(tmp_path, model(f"{LONG}, confirm: names"), model=text).score(by="race")
    assert scores["log"].to_list() == [-math.inf, -1]
