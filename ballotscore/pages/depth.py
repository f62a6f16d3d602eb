"""The pages that go deeper than the leaderboard. Each exists only where the data allows it."""

from collections import defaultdict
from collections.abc import Iterator
from itertools import combinations
from typing import Any, NamedTuple

import numpy as np

from ballotscore.election import ALL
from ballotscore.names import slugs
from ballotscore.pages import figures, findings, maps
from ballotscore.pages.geometry import Plan
from ballotscore.pages.markup import as_json, attribute
from ballotscore.pages.view import View
from ballotscore.scoring import luck, timeline, whole_map
from ballotscore.scoring.analysis import THRESHOLDS
from ballotscore.scoring.verdict import advantage, duel


class Topic(NamedTuple):
    name: str
    """Its folder, and its template's stem."""
    title: str
    finding: str
    context: dict[str, Any]


def topics(view: View, plans: list[Plan]) -> Iterator[Topic]:
    analysis, election = view.analysis, view.election
    if any(gap.races for gap in analysis.gaps.values()):
        yield _luck(view)
    if len(analysis.finding.ranked) > 1:
        context = {
            "open_races": findings.open_races(analysis),
            "field": [
                f for f in view.forecasters if any(v.ranks[f.place] for v in analysis.variants)
            ],
            "murphy": figures.murphy(view, analysis.murphy),
            "thresholds": THRESHOLDS.tolist(),
        }
        yield Topic("rules", "Does the winner change?", findings.rules(analysis), context)
    if analysis.campaign.daily or analysis.horizon_boards:
        yield _campaign(view)
    if any(forecaster.draws for forecaster in election.forecasters):
        yield _whole_map(view)
    if errors := analysis.vote_scores[1]:
        quantities = dict.fromkeys(row.quantity for row in errors)
        charts = [(q, findings.QUANTITIES[q], figures.votes(view, q)) for q in quantities]
        yield Topic(
            "votes", "How close was the vote?", findings.votes(analysis), {"charts": charts}
        )
    yield Topic("forecasters", "The forecasters", findings.field(analysis), {})
    if election.scored.any():
        finding = "Pick any set of races, and see who scored best on them."
        yield Topic("explorer", "Explore the races", finding, _explorer(view, plans))


def _luck(view: View) -> Topic:
    analysis, verdict = view.analysis, view.analysis.finding
    scored = [each.name for each in view.forecasters if each.scored]
    pairs = {}
    for correlation in luck.correlations(view.election):
        rows = []
        for a, b in combinations(scored, 2):
            gap = duel(analysis.gaps, ALL, a, b, correlation)
            ahead = a if advantage(gap) >= 0 else b
            keys = ((ALL, frozenset((a, b)), metric, correlation) for metric in luck.METRICS)
            rows += [[luck.seen_by(analysis.gaps[key], ahead) for key in keys]] if gap.races else []
        pairs[correlation] = rows
    by_metric = ([gap for gap in verdict.duels if gap.metric == metric] for metric in luck.METRICS)
    answer = findings.luck(analysis, verdict).replace(
        "Its lead", f"The lead of {''.join(verdict.leaders)}", 1
    )
    context = {
        "charts": [figures.luck(view, duels) for duels in by_metric if duels],
        "pairs": dict(sorted(pairs.items(), key=lambda each: each[0] != analysis.correlation)),
    }
    finding = answer or "There is no sole leader, so the forecasters are compared pair by pair."
    return Topic("luck", "Is the lead luck?", finding, context)


def _campaign(view: View) -> Topic:
    daily = view.analysis.campaign.daily
    by_day: dict[Any, dict[str, Any]] = defaultdict(dict)
    for row in daily:
        by_day[row.day][row.forecaster] = row
    context = {
        "chart": figures.daily(view) if daily else None,
        "names": list(dict.fromkeys(row.forecaster for row in daily)),
        "zeros": {
            view.forecasters[who].name: [view.races[race] for race in races]
            for who, races in timeline.ever_zero(view.election).items()
        },
        "by_day": sorted(by_day.items(), reverse=True),
    }
    return Topic("campaign", "Who was right early?", findings.campaign(view.analysis), context)


def _whole_map(view: View) -> Topic:
    scores = {row.forecaster: row for row in view.analysis.maps}
    totals = []
    for each in view.election.forecasters:
        if each.draws and (found := whole_map.totals(view.election, each.draws)):
            bins = whole_map.histogram(found[0])
            totals.append((figures.total(view, each.name, bins, scores.get(each.name)), bins))
    context = {"totals": totals, "paired": whole_map.PAIRED_DRAWS}
    return Topic("whole-map", "Who saw the whole map?", findings.whole_map(view.analysis), context)


def _explorer(view: View, plans: list[Plan]) -> dict[str, Any]:
    """The scores that the browser adds up. It computes none of its own."""
    election, scores = view.election, view.analysis.scores
    decided = np.flatnonzero(election.decided)
    races = [view.races[place] for place in decided.tolist()]
    rows = [row for row in view.analysis.boards[ALL] if row.races]
    names = slugs(subset.name for subset in election.subsets)

    def column(values: Any) -> list[float | str | None]:
        cells = values[decided].round(10).tolist()
        return [None if x != x else "-inf" if x == -np.inf else x for x in cells]

    data = {
        "races": [race.slug for race in races],
        "weights": None if election.weights is None else election.weights[decided].tolist(),
        "subsets": {
            name: np.flatnonzero(subset.races[decided]).tolist()
            for name, subset in zip(names, election.subsets, strict=True)
        },
        "forecasters": [
            {"ranked": who.ranked}
            | {
                key: column(getattr(scores, key)[who.place])
                for key in ("log", "brier", "error", "called")
            }
            for who in (view.named[row.forecaster] for row in rows)
        ],
    }
    return {
        "races": races,
        "rows": rows,
        "subsets": list(zip(names, election.subsets, strict=True)),
        "maps": [maps.plain_map(view, plan) for plan in plans],
        "data": attribute(as_json(data)),
    }
