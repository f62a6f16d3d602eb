"""Two forecasts that take no skill, to measure the real ones against."""

from typing import NamedTuple

import numpy as np

from ballotscore.election import Bools, Election, Floats
from ballotscore.scoring.leaderboard import Placing, mean, optional, summarise
from ballotscore.scoring.rules import outcome
from ballotscore.scoring.scores import Scores, score_races

COIN, AVERAGE = "Coin flip", "Average of the forecasters"
IN_THE_RUNNING = 0.01


class Skill(NamedTuple):
    """On the forecaster's own races. Above 0 is better than the yardstick."""

    forecaster: str
    yardstick: str
    races: int
    bits_gained: float | None
    brier_skill: float | None


def yardstick_scores(election: Election) -> dict[str, Scores]:
    if not election.covered.any():
        return {}
    p = election.p[election.contenders]
    forecasts = {COIN: _coin(election, np.nan_to_num(p).max(axis=0, initial=0))}
    if election.has_picks:  # where there are only picks, nothing says who was in the running
        forecasts[COIN][~election.covered.any(axis=0)] = np.nan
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


def yardstick_rows(yardsticks: dict[str, Scores], races: Bools) -> list[Placing]:
    summaries = {name: summarise(scores, races) for name, scores in yardsticks.items()}
    return [
        Placing(name, None, int(count), {key: optional(float(x)) for key, x in values.items()})
        for name, (count, values) in summaries.items()
        if count
    ]


def skills(election: Election, scores: Scores, yardsticks: dict[str, Scores]) -> list[Skill]:
    rows = []
    for index, name in enumerate(election.names):
        for yardstick, theirs in yardsticks.items():
            if (races := election.scored[index] & ~np.isnan(theirs["log"])).any():
                gained = (
                    scores["log"][index, races].sum().item() - theirs["log"][races].sum().item()
                )
                own, reference = scores["brier"][index, races].sum(), theirs["brier"][races].sum()
                skill = float(1 - own / reference) if reference else None
                rows.append(Skill(name, yardstick, int(races.sum()), optional(gained), skill))
    return rows
