"""Two forecasts that take no skill, to measure the real ones against."""

from typing import NamedTuple

import numpy as np

from ballotscore.election import Bools, Election, Floats
from ballotscore.scoring.leaderboard import mean, optional
from ballotscore.scoring.rules import Scores, outcome, score_races

COIN, AVERAGE = "Coin flip", "Average of the forecasters"
IN_THE_RUNNING = 0.01


class Yardstick(NamedTuple):
    yardstick: str
    races: int
    log_total: float | None
    log_mean: float | None
    brier: float | None


class Skill(NamedTuple):
    """On the forecaster's own races. Above 0 is better than the yardstick."""

    forecaster: str
    yardstick: str
    races: int
    bits_gained: float | None
    brier_skill: float | None


def yardstick_scores(election: Election) -> dict[str, Scores]:
    p = election.p[election.contenders]
    forecasts = {COIN: _coin(election, np.nan_to_num(p).max(axis=0, initial=0))}
    several = election.covered[election.contenders].sum(axis=0) > 1
    if several.any():
        average = mean(np.moveaxis(p, 0, -1), np.ones(len(p)))
        forecasts[AVERAGE] = np.where(several[:, None], average, np.nan)
    return {name: score_races(election, each, election.floor) for name, each in forecasts.items()}


def _coin(election: Election, highest: Floats) -> Floats:
    """Even odds among the winner and all to whom anyone gave 1%, and at least two."""
    running = (highest >= IN_THE_RUNNING) | outcome(highest, election.winner)
    order = np.argsort(-(highest + running), axis=1, kind="stable")
    np.put_along_axis(running, order[:, :2], True, axis=1)
    return np.asarray(running / running.sum(axis=1, keepdims=True))


def yardstick_rows(yardsticks: dict[str, Scores], races: Bools) -> list[Yardstick]:
    rows = []
    for name, scores in yardsticks.items():
        if count := int((races & ~np.isnan(scores.log)).sum()):
            log, brier = float(mean(scores.log, races)), float(mean(scores.brier, races))
            rows.append(Yardstick(name, count, log * count, log, brier))
    return rows


def skills(election: Election, scores: Scores, yardsticks: dict[str, Scores]) -> list[Skill]:
    rows = []
    for place, name in enumerate(election.names):
        for yardstick, theirs in yardsticks.items():
            if (races := election.scored[place] & ~np.isnan(theirs.log)).any():
                gained = float(scores.log[place, races].sum()) - float(theirs.log[races].sum())
                own, reference = scores.brier[place, races].sum(), theirs.brier[races].sum()
                skill = float(1 - own / reference) if reference else None
                rows.append(Skill(name, yardstick, int(races.sum()), optional(gained), skill))
    return rows
