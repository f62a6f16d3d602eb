"""What each race's page shows."""

import math
from collections.abc import Iterator
from datetime import timedelta
from typing import Any

import numpy as np

from ballotscore.formatting import percent, series
from ballotscore.moments import day_in_words
from ballotscore.pages import figures, findings
from ballotscore.pages.view import RaceView, View
from ballotscore.scoring.timeline import HORIZONS, chances


class RacePages:
    def __init__(self, view: View) -> None:
        self.view, election = view, view.election
        highest = np.nan_to_num(election.p).max(axis=0)
        # Charts follow the winner or, until there is one, the favourite.
        self.followed = np.where(election.decided, election.winner, highest.argmax(axis=1))
        self.shown = (election.stands & (highest > 0) | election.two_way).tolist()
        self.daily = chances(election, self.followed)
        self.series = {place: figures.chance_series(each) for place, each in self.daily.items()}
        wanted = [election.date - timedelta(days=days) for days in reversed(HORIZONS)]
        marks = {*election.days[:1], *(set(wanted) & set(election.days)), *election.days[-1:]}
        self.days = [day_in_words(day) for day in sorted(marks)]
        columns = [election.days.index(day) for day in sorted(marks)]
        self.marks = {place: each[:, columns].tolist() for place, each in self.daily.items()}
        self.spans = {
            place: np.stack(
                [np.fmin.reduce(each, axis=1), np.fmax.reduce(each, axis=1)], 1
            ).tolist()
            for place, each in self.daily.items()
        }

    def __iter__(self) -> Iterator[tuple[RaceView, dict[str, Any]]]:
        return ((race, self._context(race)) for race in self.view.races)

    def _context(self, race: RaceView) -> dict[str, Any]:
        view, place = self.view, race.place
        ballot, followed = view.election.candidates[place], int(self.followed[place])
        cells = [cell for cell in race.cells if cell]
        forecasts = [cell for cell in cells if not math.isnan(cell.p[0])]
        forecasts.sort(key=lambda cell: -cell.p[followed])
        others = [c for c in range(len(ballot)) if self.shown[place][c] and c != followed]
        context = {
            "race": race,
            "finding": findings.race(race),
            "cells": cells,
            "forecasts": forecasts,
            "previous": view.races[place - 1] if place else None,
            "next": view.races[place + 1] if place + 1 < len(view.races) else None,
            "history": None,
        }
        if not forecasts:
            return context
        name = series([ballot[followed], *race.race.group], 3, last="or")
        context |= {
            "followed": (followed, name),
            "others": [(candidate, ballot[candidate]) for candidate in others],
            "chart": figures.race_chances(race, forecasts, followed, name),
        }
        tracked = [f for f, spans in self.spans.items() if not math.isnan(spans[place][0])]
        if tracked:
            low, high = (
                pick(x for f in tracked for x in self.spans[f][place]) for pick in (min, max)
            )
            title = f"The chance given to {name} ranged from {percent(low)} to {percent(high)}"
            if low == high:
                title = f"The chance given to {name} stayed at {percent(low)}"
            lines = [(view.forecasters[f], self.series[f][place]) for f in tracked]
            context |= {
                "history": figures.history(view, name, lines, title),
                "days": self.days,
                "earlier": [(view.forecasters[f], self.marks[f][place]) for f in tracked],
            }
        return context
