"""A winner inside a forecaster's "Other": everyone is then scored on the same group."""

from dataclasses import replace
from itertools import compress

import numpy as np

from ballotscore.election import Bools, Floats, Race
from ballotscore.selection.merge import Merged
from ballotscore.sources.candidates import Candidates


def group_others(
    forecasts: dict[str, Merged],
    races: list[Race],
    ballots: list[list[str]],
    candidates: Candidates,
) -> tuple[dict[str, Merged], list[Race], Floats | None]:
    """The forecasts with each group's chance given to its winner, the races with their groups,
    and the last forecasts as they were.

    No "Other" can be split, so the group holds everyone whom any of them takes in.
    """
    catch_alls = set(filter(candidates.is_catch_all, {name for each in ballots for name in each}))
    if not catch_alls or not forecasts:
        return forecasts, races, None
    width = next(iter(forecasts.values())).p.shape[1]
    names = np.array([[*ballot, *[""] * width][:width] for ballot in ballots])
    other = np.isin(names, list(catch_alls))
    won = (names == np.array([[race.winner or ""] for race in races])) & (names != "")

    def holds_winner(named: Bools, other: Bools, won: Bools) -> Bools:
        return np.asarray((named & other).any(axis=-1) & (won & (other | ~named)).any(axis=-1))

    named = {name: each.named() for name, each in forecasts.items()}
    last = np.array([f.standing(named[name], len(races), False) for name, f in forecasts.items()])
    unnamed = ((last & other).any(axis=2, keepdims=True) & ~last).any(axis=0)
    inside = holds_winner(last, other, won).sum(axis=0)[:, None] > 0
    group = (other | unnamed) & (names != "") & inside
    races = [
        replace(race, group=list(compress(ballot, row))) if row.any() else race
        for race, ballot, row in zip(races, ballots, group & ~won & last.any(axis=0), strict=True)
    ]
    grouped = {}
    for name, each in forecasts.items():
        at = each.race
        # An earlier forecast may not list the winner yet, though everyone's last one does.
        own = holds_winner(named[name], other[at], won[at])[:, None] & other[at]
        members = (group[at] | own) & ~won[at]
        moved = (each.p * members).sum(axis=1, keepdims=True)
        grouped[name] = replace(each, p=each.p * ~members + moved * won[at])
    before = [each.standing(each.p, len(races), np.nan) for each in forecasts.values()]
    return grouped, races, np.array(before) if group.any() else None
