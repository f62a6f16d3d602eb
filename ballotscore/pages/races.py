"""What each race's page shows."""

import math
from collections import defaultdict
from collections.abc import Container, Iterator
from datetime import timedelta

import numpy as np

from ballotscore.pages import figures, findings
from ballotscore.pages.summary import Page
from ballotscore.pages.view import View
from ballotscore.scoring.scores import SCORES
from ballotscore.scoring.tallies import ranges
from ballotscore.scoring.timeline import HORIZONS, chances
from ballotscore.scoring.votes import VoteError


def race_pages(view: View, wanted: Container[int]) -> Iterator[Page]:
    election = view.election
    highest = np.nan_to_num(election.p).max(axis=0, initial=0)
    # Charts follow the winner or, until there is one, the favourite.
    followed = np.where(election.decided, election.winner, highest.argmax(axis=1))
    shown = (election.on_ballot & (highest > 0) | election.two_way).tolist()
    daily = chances(election, followed)
    ends = ranges(list(daily.values())).tolist() if daily else []
    marked = {election.date - timedelta(days=days) for days in HORIZONS} & set(election.days)
    days = sorted({*election.days[:1], *marked, *election.days[-1:]})
    columns = list(map(election.days.index, days))
    labels = list(map(view.words.day, days))
    votes: dict[str, list[VoteError]] = defaultdict(list)
    for row in view.analysis.vote_scores[1]:
        votes[row.race] += [row] if row.forecast or row.result else []
    # The signed error is the first candidate's, and says nothing if they were not in the running.
    running = (
        election.two_way | (election.winner == 0) | ((highest > highest[:, :1]).sum(axis=1) < 2)
    )
    scores = [score for score in SCORES if "race" in score.shown]
    unsigned = [score for score in scores if score.direction != "zero"]
    for race, candidate in zip(view.races, followed.tolist(), strict=True):
        if race.index not in wanted:
            continue
        index, ballot = race.index, election.candidates[race.index]
        cells = [cell for cell in race.cells if cell]
        forecasts = [cell for cell in cells if not math.isnan(cell.p[0])]
        forecasts.sort(key=lambda cell: -cell.p[candidate])
        sides = [*ballot[candidate : candidate + 1], *race.race.group]
        name = view.words("race.either", names=sides)
        tracked = [view.forecasters[f] for f in daily if not math.isnan(daily[f][index, -1])]
        lines = {who.name: daily[who.index][index] for who in tracked}
        context = {
            "race": race,
            "cells": cells,
            "forecasts": forecasts,
            "followed": (candidate, name),
            "others": {c: n for c, n in enumerate(ballot) if shown[index][c] and c != candidate},
            "chart": forecasts and figures.race_chances(view, forecasts, candidate, name),
            "history": forecasts and lines and figures.history(view, name, lines, *ends[index]),
            "picks": [cell for cell in cells if cell.pick],
            "shown": []
            if not race.race.winner
            else scores
            if view.first and running[index]
            else unsigned,
            **_votes(votes[race.race.id]),
            "days": labels,
            "earlier": [(who, daily[who.index][index, columns].tolist()) for who in tracked],
            "previous": view.races[index - 1] if index else None,
            "next": view.races[index + 1] if index + 1 < len(view.races) else None,
        }
        yield Page(race.address, "race.md", race.name, findings.race(view, race), context)


def _votes(rows: list[VoteError]) -> dict[str, object]:
    """Shares of several parties go in a grid, and the rest in a list."""
    grid: dict[str, dict[str, VoteError]] = defaultdict(dict)
    shares = [row for row in rows if row.quantity == "share"]
    parties = {row.candidate: row.result for row in sorted(shares, key=lambda row: -row.result)}
    for row in shares if len(parties) > 1 else ():
        grid[row.forecaster][row.candidate] = row
    listed = [row for row in rows if not grid or row.quantity != "share"]
    return {"shares": grid, "parties": parties, "votes": listed}
