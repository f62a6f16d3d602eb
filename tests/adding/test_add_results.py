"""One synthetic result, written in many layouts, always gives `add --results` the same winners."""

import pandas as pd
import pytest

from ballotscore import InputError, Project
from ballotscore.geography.us_states import NAMES

STATES = list(NAMES.values())[:24]
WIDE = pd.DataFrame({"state": STATES, "Ash": range(41_000, 65_000, 1_000), "Birch": 50_500})
WIDE["all"] = WIDE.Ash + WIDE.Birch
WINNERS = ["Ash" if votes > 50_500 else "Birch" for votes in WIDE.Ash]
LONG = WIDE.melt("state", ["Ash", "Birch"], "candidate", "votes").sort_values("state")
MAIL = (LONG.votes * LONG.candidate.map({"Ash": 0.6, "Birch": 0.4})).astype(int)
BOTH = WIDE[["state", "Ash", "Birch"]]

LAYOUTS = {
    "percentages too": BOTH.assign(
        **{f"{name} %": (100 * WIDE[name] / WIDE["all"]).round(1) for name in ("Ash", "Birch")}
    ),
    "an electorate": BOTH.assign(Inscrits=WIDE["all"] + 60_000, Abs=60_000, Votants=WIDE["all"]),
    "ballots of one kind": BOTH.assign(**{"Mail ballots": 55_000}),
    "counties": pd.concat(
        BOTH.assign(county=name, Ash=BOTH.Ash // 2 + more, Birch=BOTH.Birch // 2 - more)
        for name, more in (("North", 9_000), ("South", -9_000))
    ),
    "a total beside its parts": LONG[["state", "candidate"]].assign(
        mail_votes=MAIL, day_votes=LONG.votes - MAIL, total=LONG.votes
    ),
    "early votes too": LONG.assign(early_votes=MAIL),
    "holds and gains": WIDE[["state"]].assign(
        winner=[f"{name} {'gain' if n % 3 else 'hold'}" for n, name in enumerate(WINNERS)]
    ),
}
DOUBTS = {
    "two votes": (
        pd.concat([LONG.assign(Stimme=1), LONG.assign(Stimme=2, votes=3 * MAIL)]),
        "--where 'Stimme=1'",
        {"where": "Stimme=1"},
    ),
    "two ways of voting": (
        pd.concat(
            [LONG.assign(how="Post", votes=MAIL), LONG.assign(how="Box", votes=LONG.votes - MAIL)]
        ),
        r"--where 'how=\*'",
        {"where": "how=*"},
    ),
    "a phrase among names": (
        BOTH.assign(**{"Did not vote": 55_000}),
        "is 'Did not vote' a candidate",
        {"read_as": "Did not vote=nothing"},
    ),
    "numbered columns": (
        BOTH.rename(columns={"Ash": "votes1", "Birch": "votes2"}),
        "do not say whose votes",
        {"use": ["Ash=votes1", "Birch=votes2"]},
    ),
    "one side's flag": (
        WIDE[["state"]].assign(Ash_win=[int(name == "Ash") for name in WINNERS]),
        "--set rest=NAME",
        {"set": "rest=Birch"},
    ),
}


def winners(root, frame, **options):
    frame.to_csv(root / "r.csv", index=False)
    Project(root).add("e", "r.csv", results=True, date="2024-11-05", **options)
    found = dict(Project(root).table("races").select("name", "winner").rows())
    return [found[state] for state in STATES]


@pytest.mark.parametrize("layout", LAYOUTS)
def test_a_layout(tmp_path, layout):
    assert winners(tmp_path, LAYOUTS[layout]) == WINNERS


@pytest.mark.parametrize("doubt", DOUBTS)
def test_a_doubt_is_named_and_its_answer_settles_it(tmp_path, doubt):
    frame, message, answer = DOUBTS[doubt]
    with pytest.raises(InputError, match=message):
        winners(tmp_path, frame)
    assert winners(tmp_path, frame, **answer) == WINNERS


def test_part_of_the_vote_is_not_taken_for_all_of_it(tmp_path):
    frame = LONG.assign(votes=LONG.votes - MAIL, absentee=MAIL)
    with pytest.raises(InputError, match="add one with their sum"):
        winners(tmp_path, frame)


@pytest.mark.parametrize(
    ("column", "cells"),
    [("% in", (42, 100)), ("eevp", (42, 100)), ("Status", ("Counting", "Final"))],
)
def test_an_unfinished_count_decides_nothing(tmp_path, column, cells):
    frame = BOTH.assign(**{column: cells * 12})
    with pytest.raises(InputError, match="still counting"):
        winners(tmp_path, frame)
    found = winners(tmp_path, frame, set=f"columns.final={column}")
    assert (found[::2], found[1::2]) == ([None] * 12, WINNERS[1::2])
