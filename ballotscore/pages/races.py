"""What each race's page shows."""

import math
from collections import defaultdict
from collections.abc import Iterator
from datetime import timedelta

import numpy as np

from ballotscore.pages import figures, findings
from ballotscore.pages.summary import Page
from ballotscore.pages.view import View
from ballotscore.scoring.tallies import ranges
from ballotscore.scoring.timeline import HORIZONS, chances
from ballotscore.scoring.votes import VoteError


def race_pages(view: View) -> Iterator[Page]:
    election = view.election
    highest = np.nan_to_num(election.p).max(axis=0)
    # Charts follow the winner or, until there is one, the favourite.
    followed = np.where(election.decided, election.winner, highest.argmax(axis=1))
    shown = (election.on_ballot & (highest > 0) | election.two_way).tolist()
    daily = chances(election, followed)
    drawn = {who: figures.rounded(each) for who, each in daily.items()}
    ends = ranges(list(daily.values())).tolist() if daily else []
    wanted = {election.date - timedelta(days=days) for days in HORIZONS} & set(election.days)
    days = sorted({*election.days[:1], *wanted, *election.days[-1:]})
    columns = list(map(election.days.index, days))
    labels = list(map(view.words.day, days))
    shares: dict[str, dict[str, dict[str, VoteError]]] = defaultdict(lambda: defaultdict(dict))
    for row in view.analysis.vote_scores[1]:
        if row.quantity == "share" and (row.forecast or row.result):
            shares[row.race][row.candidate][row.forecaster] = row
    for race, candidate in zip(view.races, followed.tolist(), strict=True):
        index, ballot = race.index, election.candidates[race.index]
        cells = [cell for cell in race.cells if cell]
        forecasts = [cell for cell in cells if not math.isnan(cell.p[0])]
        forecasts.sort(key=lambda cell: -cell.p[candidate])
        sides = [*ballot[candidate : candidate + 1], *race.race.group]
        name = view.words("race.either", names=sides)
        tracked = [view.forecasters[f] for f in drawn if drawn[f][index, -1] is not None]
        lines = {who.name: drawn[who.index][index].tolist() for who in tracked}
        context = {
            "race": race,
            "cells": cells,
            "forecasts": forecasts,
            "followed": (candidate, name),
            "others": {c: n for c, n in enumerate(ballot) if shown[index][c] and c != candidate},
            "chart": forecasts and figures.race_chances(view, forecasts, candidate, name),
            "history": forecasts and lines and figures.history(view, name, lines, *ends[index]),
            "picks": [cell for cell in cells if cell.pick],
            "shares": shares.get(race.race.id),
            "days": labels,
            "earlier": [(who, daily[who.index][index, columns].tolist()) for who in tracked],
            "previous": view.races[index - 1] if index else None,
            "next": view.races[index + 1] if index + 1 < len(view.races) else None,
        }
        yield Page(race.address, "race.md", race.name, findings.race(view, race), context)
