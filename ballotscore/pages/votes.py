"""What the pages say and draw of vote forecasts."""

from collections import defaultdict
from typing import Any, NamedTuple

from ballotscore.pages.colors import color_class
from ballotscore.pages.figures import Chart, Figure, finite, legend_of
from ballotscore.pages.view import View
from ballotscore.scoring import tallies
from ballotscore.scoring.votes import VoteError, VoteSummary
from ballotscore.text.words import joined

_MOST_DRAWN = 2_500
"""Of several parties' forecasts, more than this are left to the race pages and the downloads."""
_MOST_LISTED = 20_000
"""Likewise of one party's."""


class Part(NamedTuple):
    """One quantity for one candidate."""

    quantity: str
    candidate: str
    rows: list[VoteSummary]
    errors: list[VoteError]
    chart: Figure | None


def by_party(view: View) -> list[VoteSummary]:
    """A row for each forecaster and party, if the shares of several parties are scored."""
    shares = (row for row in view.analysis.vote_scores[0] if row.quantity == "share")
    rows = {(row.forecaster, row.candidate): row for row in shares}
    return list(rows.values()) if len({party for _, party in rows}) > 1 else []


def parts(view: View) -> list[Part]:
    summaries, errors = view.analysis.vote_scores
    groups: dict[tuple[str, str], list[VoteError]] = defaultdict(list)
    for row in errors:
        groups[row.quantity, row.candidate].append(row)
    crowded = bool(by_party(view)) and len(errors) > _MOST_DRAWN
    found = []
    for key, own in groups.items():
        rows = [row for row in summaries if (row.quantity, row.candidate) == key]
        rows.sort(key=lambda row: row.absolute_error)
        own = [] if (crowded and key[0] == "share") or len(own) > _MOST_LISTED else own
        found.append(Part(*key, rows, own, _scatter(view, own) if own else None))
    return found


def finding(view: View) -> str:
    t, groups = view.words, defaultdict(list)
    for row in view.analysis.vote_scores[0]:
        groups[row.quantity, row.candidate].append(row)
    if not groups:
        return t("votes.apart")
    if shared := shared_misses(view):
        return joined(*shared)
    rows = max(groups.values(), key=len)
    best = min(rows, key=lambda row: row.absolute_error)
    rivals = {row.forecaster for row in rows if row.absolute_error > best.absolute_error}
    alone = rivals and len(rivals) == len({row.forecaster for row in rows}) - 1
    missed = t(
        "votes.closest" if alone else "votes.missed",
        name=view.label(best.forecaster),
        first=best.candidate,
        quantity=t(f"quantity.{best.quantity}"),
        points=best.absolute_error,
        forecasters=len(rivals) + 1,
    )
    side = "votes.above" if best.signed_error > 0 else "votes.below"
    return joined(missed, t(side, points=abs(best.signed_error), races=best.races))


def shared_misses(view: View) -> list[str]:
    """The party that everyone overrated most, and underrated most: the larger miss first."""
    t, rows = view.words, by_party(view)
    misses, found = list(tallies.common_misses(rows).items()), []
    for side, sign, ends in (("over", -1, misses[:1]), ("under", 1, misses[-1:])):
        for party, own in ends:
            if own[0] * sign > 0:
                points = t.span(sorted(map(abs, own)), lambda x: t.number(x, 1))
                name = next(view.label(row.forecaster) for row in rows if row.candidate == party)
                key = f"votes.{'all' if own[1:] else 'one'}_{side}"
                found.append((abs(sum(own)), t(key, party=party, points=points, name=name)))
    return [text for _, text in sorted(found, reverse=True)]


def misses_chart(view: View) -> Figure | None:
    if not (summaries := by_party(view)):
        return None
    largest = max(summaries, key=lambda row: abs(row.signed_error))
    values = {"name": view.label(largest.forecaster), "party": largest.candidate}
    chart = Chart(view.words, "parties", points=abs(largest.signed_error), **values)
    drawn = chart.foremost(view, (row.forecaster for row in summaries))
    rows = [
        {
            "label": row.candidate,
            "value": finite([row.signed_error], 2),
            "low": row.signed_error,
            "high": row.signed_error,
            "key": color_class(row.forecaster),
            "tip": chart(
                "tip", name=view.label(row.forecaster), miss=row.signed_error, party=row.candidate
            ),
        }
        for row in summaries
        if row.forecaster in drawn
    ]
    sets: dict[str, list[Any]] = {"rows": rows, "band": []}
    sets["more"] = [{"value": [0], "text": "", "width": 2, "row": 0}]
    legend = legend_of(view, drawn)
    return chart.draw("ranges", sets, legend, title="over" if largest.signed_error < 0 else "under")


def _scatter(view: View, errors: list[VoteError]) -> Figure:
    side, most = tallies.usual_side(errors)
    quantity = view.words(f"quantity.{errors[0].quantity}")
    values = {"first": errors[0].candidate, "quantity": quantity}
    chart = Chart(view.words, "votes", most=most, forecasts=len(errors), **values)
    drawn = chart.foremost(view, (row.forecaster for row in errors))
    errors = [row for row in errors if row.forecaster in drawn]
    columns: dict[str, list[Any]] = {
        column: finite((getattr(row, field) for row in errors), 2)
        for column, field in (("x", "forecast"), ("y", "result"), ("low", "low"), ("high", "high"))
    }
    columns["key"] = [color_class(row.forecaster) for row in errors]
    columns["tip"] = []
    for row in errors:
        names = {"race": view.race_with_id[row.race].name, "name": view.label(row.forecaster)}
        columns["tip"].append(chart("tip", **row._asdict() | names))
    ends = [pick(columns["x"] + columns["y"]) for pick in (min, max)]
    legend = legend_of(view, drawn)
    band = {key: columns.pop(key) for key in ("low", "high")} | {"key": columns["key"]}
    band["y"] = [
        y if low is not None else None for y, low in zip(columns["y"], band["low"], strict=True)
    ]
    sets = {"rows": [columns], "band": [band], "diagonal": [{"x": ends, "y": ends}]}
    return chart.draw("votes", sets, legend, title=side)
