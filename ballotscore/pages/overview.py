"""What the election's own page shows beyond the leaderboard."""

import math
from typing import Any, NamedTuple

import numpy as np

from ballotscore.formatting import count, number, series, signed
from ballotscore.pages import figures, findings, maps
from ballotscore.pages.geometry import Plan
from ballotscore.pages.view import RaceView, View
from ballotscore.scoring.breakdowns import edge, largest_misses
from ballotscore.scoring.luck import Gap
from ballotscore.scoring.verdict import advantage

_MISSES = 10
_EACH_WAY = 6


class Duel(NamedTuple):
    """Where the leader gained on one rival, and where it lost."""

    rival: str
    unit: str
    figure: figures.Figure
    rows: list[tuple[str, RaceView | None, str]]


def overview(view: View, plans: list[Plan]) -> dict[str, Any]:
    analysis, election = view.analysis, view.election
    misses = largest_misses(analysis.scores, election.contenders, _MISSES)
    drawn = sum(shape.race is not None for plan in plans for shape in plan.shapes)
    rivals = election.contenders.sum() > 1 and election.decided.any()
    return {
        "elsewhere": findings.elsewhere(analysis),
        "open_races": findings.open_races(analysis),
        "subsets": sorted(election.subsets, key=lambda subset: subset is not analysis.lead),
        "rivals": rivals,
        "maps": [(maps.best_map if rivals else maps.finder_map)(view, plan) for plan in plans],
        "ranked_chart": maps.best_chart(view) if rivals and drawn < len(view.races) / 2 else None,
        "misses": [view.races[race].cells[who] for who, race in misses],
        "duels": [_duel(view, gap) for gap in analysis.finding.duels],
    }


def _duel(view: View, gap: Gap) -> Duel:
    analysis, a, b = view.analysis, view.named[gap.a], view.named[gap.b]
    gains = edge(analysis.scores, a.place, b.place, analysis.lead.races, gap.metric)
    order = np.argsort(-gains, kind="stable")[: np.count_nonzero(~np.isnan(gains))].tolist()
    won = [race for race in order[:_EACH_WAY] if gains[race] > 0]
    lost = [race for race in order[-_EACH_WAY:] if gains[race] < 0]
    others = sorted(set(order) - {*won, *lost})
    rows: list[tuple[str, RaceView | None, float]] = [
        (view.races[race].name, view.races[race], float(gains[race])) for race in won + lost
    ]
    if others:
        rows.append((count(len(others), "other race"), None, math.fsum(gains[others])))
    unit, digits = ("bits", 2) if gap.metric != "brier" else ("Brier points", 3)
    title = f"{a.label} never gained on {b.label}"
    if won:
        title = f"{a.label} gained most on {b.label} in {rows[0][0]}"
        title += f", and lost most in {view.races[lost[-1]].name}" if lost else ""
    note = f"Bars to the right favour {a.label}."
    if gap.metric == "brier":
        zeros = series(race.name for who in (a, b) for race in view.zeros.get(who.name, ()))
        note += f" The Brier score is used, because of a log score of −∞ in {zeros}."
    else:
        note += f" They add up to its lead of {number(advantage(gap))} bits."
    bars = [
        figures.Bar(
            name,
            gain,
            signed(gain, digits),
            a.key if gain > 0 else b.key,
            f"{name}: {a.label if gain > 0 else b.label} by {number(abs(gain), digits + 1)} {unit}",
        )
        for name, _, gain in rows
    ]
    figure = figures.bars(title, note, f"Gain in {unit}", bars)
    figure = figure._replace(legend=[figures.Key(f"{w.label} did better", w.key) for w in (a, b)])
    return Duel(
        b.label, unit, figure, [(n, race, signed(gain, digits + 1)) for n, race, gain in rows]
    )
