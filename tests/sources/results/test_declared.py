"""Results with both a winner and votes, and races found through a file. All data is made up."""

import pytest

from tests.trial import BITS, holds, trial

WIDE = "columns: {race: race, winner: w}, votes: {D: d, R: r}"
LONG = "columns: {race: race, winner: w, candidate: who, party: party, votes: n}"
FLAGS = "columns: {race: race, won: w, candidate: who, votes: n}"


@pytest.mark.parametrize(
    ("results", "read", "expected"),
    [
        ("race,w,d,r|North,D,5,4|South,R,,|", WIDE, BITS),
        ("race,w,d,r|North,D,4,5|South,R,3,3|", WIDE, BITS),
        (
            "race,w,who,party,n|North,Al,Al,D,4|North,Al,Bo,R,5|South,R,Cy,D,1|South,R,Di,R,2|",
            LONG,
            BITS,
        ),
        ("race,w,who,n|North,1,D,4|North,0,R,5|South,0,D,1|South,1,R,2|", FLAGS, BITS),
        ("race,w,d,r|North,D,4,5|South,R,5,4|East,D,1,2|", WIDE, "does not have the most votes"),
    ],
)
def test_the_winner_decides(tmp_path, results, read, expected):
    holds(trial(tmp_path, results, read=read), expected)


def test_votes_without_a_winner_decide_nothing(tmp_path):
    project = trial(tmp_path, "race,w,d,r|North,,9,1|South,R,1,2|", read=WIDE)
    assert project.score(by="race")["status"].to_list() == ["undecided", "final"]


@pytest.mark.parametrize(
    ("codes", "config", "expected"),
    [
        ("X1,North|X2,South|X3,Mars|North,Venus|", {}, BITS),
        ("X1,North|X2,Old South|", {"aliases": "{South: [Old South]}"}, BITS),
        ("X1,North|X2,Mars|", {}, "'X2' is looked up as 'Mars'"),
        ("X1,North|X2,South|X2,North|", {}, "`lookup` gives it two meanings"),
        ("North,X1|South,X2|", {}, "swap them"),
    ],
)
def test_lookup(tmp_path, codes, config, expected):
    lookup = "{file: c.csv, columns: {race: name, alias: short}}"
    files, forecasts = {"c.csv": f"short,name|{codes}"}, "race,p|X1,.8|X2,.3|"
    holds(trial(tmp_path, forecasts=forecasts, files=files, lookup=lookup, **config), expected)
