"""The pages that go deeper than the leaderboard. Each exists only where the data allows it."""

from collections.abc import Iterator
from typing import Any

import numpy as np

from ballotscore import field
from ballotscore.election import ALL
from ballotscore.pages import figures, findings, maps, totals, verdicts, votes
from ballotscore.pages.geometry import Plan
from ballotscore.pages.markup import attribute
from ballotscore.pages.summary import Page
from ballotscore.pages.view import View
from ballotscore.scoring import luck, timeline, whole_map
from ballotscore.scoring.leaderboard import TIE
from ballotscore.scoring.scores import CALLED, FALLBACK, LOG
from ballotscore.scoring.verdict import advantage
from ballotscore.text.names import lone_slug, natural, slugs

NAMES = [
    "totals",
    "head-to-head",
    "luck",
    "rules",
    "campaign",
    "whole-map",
    "votes",
    "forecasters",
    "explorer",
]
_EXPLORED = 200_000
"""With more forecasts than this, their scores are too many for a browser to fetch."""


def topic(view: View, name: str, finding: str = "", /, **context: object) -> Page:
    """`name` is its folder, its template's stem and its section of words.yml."""
    title, finding = view.words(f"{name}.title"), finding or view.words(f"{name}.finding")
    return Page(f"{name}/", f"{name}.md", title, finding, context)


def topics(view: View, plans: list[Plan], sections: list[totals.Section]) -> Iterator[Page]:
    analysis, election = view.analysis, view.election
    if sections := [each for each in sections if each.total.forecasts]:
        drawn = [
            (x, totals.estimates_chart(view, x), totals.control_chart(view, x)) for x in sections
        ]
        yield topic(view, "totals", totals.finding(view, sections), sections=drawn)
    # With full coverage and only chances, the leaderboard and the luck page say it all.
    met, decided = analysis.meetings[ALL], int(election.decided.sum())
    if met and (election.has_picks or any(row.races < decided for row in met)):
        names = [view.forecasters[f].label for f in sorted(analysis.front or ())]
        finding = view.words("head-to-head.leader", names=names) * bool(names)
        yield topic(view, "head-to-head", finding)
    if any(gap.races for gap in analysis.gaps.values()):
        yield _luck(view)
    if len(analysis.finding.ranked) > 1 and analysis.variants:
        ranked = [f for f in view.forecasters if any(v.ranks[f.index] for v in analysis.variants)]
        context = {
            "open_races": verdicts.open_races(view, analysis.lead),
            "firsts": [
                [f.label for f in ranked if v.ranks[f.index] == 1] for v in analysis.variants
            ],
            "murphy": figures.murphy(view),
        }
        yield topic(view, "rules", findings.rules(view), field=ranked, **context)
    if analysis.campaign.daily or analysis.horizon_boards:
        yield _campaign(view)
    if any(forecaster.draws for forecaster in election.forecasters):
        spreads = [
            (figures.total(view, who, bins := whole_map.histogram(found[0])), bins)
            for who, each in zip(view.forecasters, election.forecasters, strict=True)
            if each.draws and (found := whole_map.totals(election, each.draws))
        ]
        yield topic(view, "whole-map", findings.whole_map(view), totals=spreads)
    if parts := votes.parts(view):
        overview = {"by_party": votes.by_party(view), "chart": votes.misses_chart(view)}
        yield topic(view, "votes", votes.finding(view), parts=parts, **overview)
    yield topic(view, "forecasters", findings.field(view))
    if 0 < (election.picked & election.decided).sum() <= _EXPLORED:
        yield _explorer(view, plans)


def _luck(view: View) -> Page:
    analysis = view.analysis
    scored, names = [each.index for each in view.forecasters if each.scored], view.election.names
    pairs: dict[tuple[str, float], list[luck.Gap]] = {}
    for correlation in dict.fromkeys([analysis.correlation, *luck.correlations(view.election)]):
        for metric in sorted(luck.METRICS, key=lambda name: name != analysis.ranking.name):
            gaps = (
                analysis.gaps[ALL, frozenset((names[a], names[b])), metric, correlation]
                for a, b in field.pairs(scored, analysis.front)
            )
            rows = [luck.seen_by(g, g.a if advantage(g) >= 0 else g.b) for g in gaps if g.races]
            pairs[metric, correlation] = rows
    by_metric = (
        [gap for gap in analysis.verdicts[subset.name].duels if gap.metric == metric]
        for subset in analysis.headlines
        for metric in luck.METRICS
    )
    charts = [figures.luck(view, duels) for duels in by_metric if duels]
    untested = "finding.luck.no_test" if analysis.ranking is CALLED else "finding.luck.no_leader"
    finding = verdicts.luck_overall(view) or view.words(untested)
    return topic(view, "luck", finding, charts=charts, pairs=pairs)


def _campaign(view: View) -> Page:
    daily, zeros = view.analysis.campaign.daily, timeline.ever_zero(view.election)
    everyone = dict.fromkeys(row.forecaster for row in daily)
    names, cells = view.analysis.foremost(everyone), {(r.day, r.forecaster): r for r in daily}
    days = sorted({row.day for row in daily}, reverse=True)
    return topic(
        view,
        "campaign",
        findings.campaign(view),
        chart=figures.daily(view) if daily else None,
        everyone=everyone,
        names=names,
        days=[(day, [cells.get((day, name)) for name in names]) for day in days],
        zeros={view.forecasters[f].name: [view.races[r] for r in zeros[f]] for f in zeros},
    )


def _explorer(view: View, plans: list[Plan]) -> Page:
    """The browser adds up each race's scores by the rules that it is given here."""
    election, scores = view.election, view.analysis.scores
    decided = np.flatnonzero(election.decided)
    races = [view.races[index] for index in decided.tolist()]
    rows = [row for row in view.analysis.boards[ALL] if row.races]
    subsets = dict(zip(slugs(s.name for s in election.subsets), election.subsets, strict=True))
    shown = list(dict.fromkeys([*view.scores, CALLED, *[LOG, FALLBACK] * view.has_chances]))
    regions = sorted(
        (r for r in view.analysis.regions if r.decided), key=lambda r: natural(r.region.name)
    )
    places = {}
    for each in regions:
        places[key := lone_slug(each.region.code)] = each.region.name, each.races
        if 0 < each.ranked_on < each.decided:
            places[f"{key}-shared"] = (
                view.words("region.shared", name=each.region.name),
                each.shared,
            )
    rules = {
        "ranking": view.analysis.ranking,
        "fallback": FALLBACK,
        "picks": CALLED,
        "chances": LOG,
    }

    def column(values: Any) -> list[float | str | None]:
        """JSON has no infinity, and JavaScript reads it from these words."""
        words = {np.inf: "Infinity", -np.inf: "-Infinity"}
        return [None if x != x else words.get(x, x) for x in values[decided].tolist()]

    data = {
        "rules": {"tie": TIE} | {role: score.name for role, score in rules.items()},
        "start": next(name for name, subset in subsets.items() if subset is view.analysis.lead),
        "scores": {
            s.name: {"direction": s.direction, "digits": s.digits, "summary": s.summary}
            for s in shown
        },
        "races": [race.slug for race in races],
        "labels": [(r.name, r.race.id, r.race.region and r.race.region.name) for r in races],
        "weights": None if election.weights is None else election.weights[decided].tolist(),
        "subsets": {name: np.flatnonzero(s.races[decided]).tolist() for name, s in subsets.items()},
        "regions": {
            key: np.flatnonzero(np.isin(decided, own)).tolist() for key, (_, own) in places.items()
        },
        "forecasters": [
            {
                "label": who.label,
                "ranked": who.ranked,
                "order": who.index,
                "scores": {s.name: column(scores[s.race_name][who.index]) for s in shown},
            }
            for who in (view.named[row.forecaster] for row in rows)
        ],
    }
    drawn = [maps.plain_map(view, plan) for plan in plans if plan.kind != "blocks" or plan.labels]
    context = {"races": races, "rows": rows, "subsets": subsets, "maps": drawn}
    context["regions"] = {key: name for key, (name, _) in places.items()}
    return topic(view, "explorer", data=attribute(data), **context)
