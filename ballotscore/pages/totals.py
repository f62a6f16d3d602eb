"""What the pages say and draw of each total."""

from collections import defaultdict
from typing import NamedTuple

from ballotscore.election import Total, TotalForecast
from ballotscore.pages.figures import Chart, Figure, lines_of
from ballotscore.pages.view import View
from ballotscore.scoring import tallies, totals
from ballotscore.scoring.totals import Result, TotalError, TotalScore
from ballotscore.text.words import joined

_MOST_DRAWN = 40


class Section(NamedTuple):
    """One total. `candidate` is the party that it is chiefly about."""

    name: str
    total: Total
    candidate: str
    result: Result | None
    control: bool | None
    outcome: str
    surest: str
    missed: str
    estimates: list[TotalScore]
    chances: list[TotalScore]
    errors: list[TotalError]
    shared: list[str]
    parties: dict[str, Result | None]
    """Empty unless there are several."""
    scores: dict[tuple[str, str], TotalScore]
    forecasts: dict[tuple[str, str], TotalForecast]
    """These two are by forecaster and candidate."""


def sections(view: View) -> list[Section]:
    pairs = zip(view.election.totals, view.analysis.total_scores, strict=True)
    return [_section(view, total, rows) for total, rows in pairs if rows or total.control]


def _section(view: View, total: Total, rows: list[TotalScore]) -> Section:
    t, election = view.words, view.election
    parties = list(dict.fromkeys(row.candidate for row in rows))
    parties = [name for name in dict.fromkeys([*election.listed, *parties]) if name in parties]
    first = next((name for name in total.control if name in parties), [*parties, *total.control][0])
    result, won = totals.result(election, total, first), totals.has_control(election, total, first)
    estimates = [r for r in rows if r.candidate == first and (r.estimate, r.low) != (None, None)]
    estimates.sort(key=lambda row: tallies.distance(row, result))
    chances = [row for row in rows if row.p_control is not None]
    chances.sort(
        key=lambda row: row.control_brier or 0 if won is not None else -(row.p_control or 0)
    )
    errors, shared = totals.party_errors(election, rows)
    outcome = ""
    if result:
        key = "totals.result" if result.final is not None else f"{view.mode}totals.range"
        outcome = t(key, candidate=first, low=result.low, high=result.high)
        if first in total.control:
            outcome = joined(outcome, t("totals.needs", needed=total.control[first]))
    missed = joined(_missed(view, estimates, result, first), _closest(view, errors))
    return Section(
        name=total.name or view.unit,
        total=total,
        candidate=first,
        result=result,
        control=won,
        outcome=outcome,
        surest=_surest(view, chances, first, won=bool(won)),
        missed=missed,
        estimates=estimates,
        chances=chances,
        errors=errors,
        shared=shared,
        parties={name: totals.result(election, total, name) for name in parties if parties[1:]},
        scores={
            (r.forecaster, party): r for party in parties for r in rows if r.candidate == party
        },
        forecasts={(each.forecaster, each.candidate): each for each in total.forecasts},
    )


def _surest(view: View, rows: list[TotalScore], candidate: str, *, won: bool) -> str:
    given: dict[float, list[str]] = defaultdict(list)
    for row in rows:
        if (p := tallies.chance_of_outcome(row)) is not None and view.named[row.forecaster].ranked:
            given[p].append(view.label(row.forecaster))
    if not given:
        return ""
    high, low = max(given), min(given)
    key = (
        "totals.as_sure" if high == low else "totals.surest" if high >= 0.5 else "totals.unexpected"
    )
    what = view.words("totals.would" if won else "totals.would_not", candidate=candidate)
    return view.words(key, what=what, most=given[high], high=high, least=given[low], low=low)


def _missed(view: View, rows: list[TotalScore], result: Result | None, candidate: str) -> str:
    t, found = view.words, tallies.estimates(rows, result)
    if not found:
        return ""
    final = result is not None and result.final is not None
    values = {"span": t.span(found.ends), "estimates": found.given, "candidate": candidate}
    key = f"totals.{found.side}{'' if final else '_at_least'}" if found.side else "totals.estimates"
    text = t(key, by=t.span(found.misses if final else found.misses[:1]), **values)
    closest = [row for row in rows if row.error is not None and view.named[row.forecaster].ranked]
    if len(closest) > 1:
        least = abs(closest[0].error or 0)
        names = view.labels(row.forecaster for row in closest if abs(row.error or 0) == least)
        text = joined(
            text, t("totals.closest", names=names, estimate=closest[0].estimate, miss=least)
        )
    if held := [row.covered for row in rows if row.covered is not None]:
        text = joined(text, t("totals.held", held=sum(held), intervals=len(held)))
    return text


def _closest(view: View, errors: list[TotalError]) -> str:
    ranked = [row for row in errors if row.rank]
    if len(ranked) < 2:
        return ""
    names = view.labels(row.forecaster for row in ranked if row.rank == 1)
    values = {"parties": ranked[0].parties, "miss": ranked[0].absolute_error, "ranked": len(ranked)}
    return view.words("totals.parties", names=names, **values)


def control(view: View, found: list[Section]) -> str:
    """Who has control, of each total that has a line for it."""
    groups: dict[tuple[str, bool | None], list[str]] = defaultdict(list)
    for each in found:
        reached = (
            n for n in each.total.control if totals.has_control(view.election, each.total, n)
        )
        if winner := next(reached, None):
            groups[winner, True].append(each.name)
        elif each.total.control:
            groups[each.candidate, each.control].append(each.name)
    keys = {True: "totals.won", False: "totals.lost", None: f"{view.mode}totals.open"}
    return joined(
        *(
            view.words(keys[won], candidate=who, totals=names)
            for (who, won), names in groups.items()
        )
    )


def finding(view: View, found: list[Section]) -> str:
    if found[1:]:
        return control(view, found) or view.words("totals.finding", totals=[x.name for x in found])
    return joined(control(view, found) or found[0].outcome, found[0].surest or found[0].missed)


def estimates_chart(view: View, section: Section) -> Figure | None:
    t, result, rows = view.words, section.result, []
    if not section.estimates:
        return None
    found = tallies.estimates(section.estimates, result)
    name = section.name[0].upper() + section.name[1:]
    values = {"candidate": section.candidate, "total": name, "below": found and found.below}
    chart = Chart(t, "estimates", estimates=found and found.given, **values)
    levels = sorted({row.level for row in section.estimates if row.level})
    chart.narrow(
        drawn := section.estimates[:_MOST_DRAWN],
        section.estimates,
        "closest" if result else "first",
    )
    for row in drawn:
        label = view.label(row.forecaster)
        tip = chart("tip", name=label, estimate=row.estimate)
        if row.level:
            tip = joined(tip, chart("interval", level=100 * row.level, low=row.low, high=row.high))
            label = chart("label", name=label, level=100 * row.level) if levels[1:] else label
        low, high = (row.low, row.high) if row.level else (row.estimate, row.estimate)
        dot = {"label": label, "key": view.named[row.forecaster].key, "value": [row.estimate]}
        rows.append(dot | {"low": low, "high": high, "tip": tip})
    lines, band = [], []
    if result:
        middle, text = (result.low + result.high) / 2, chart("result", result=t.span(result))
        band = [{"low": [result.low], "high": result.high}] * (result.final is None)
        lines.append({"value": [middle], "text": text, "width": 0 if band else 2, "row": 0})
    if (needed := section.total.control.get(section.candidate)) is not None:
        text = chart("control", needed=needed)
        lines.append({"value": [needed], "text": text, "width": 1, "row": 1})
    title = (
        "open"
        if not (found and result)
        else found.side or ("title" if result.final is not None else "open")
    )
    title = "none_below" if title == "title" and found and not found.below else title
    more = "" if not levels else "levels" if levels[1:] else "level"
    chart.values["level"] = 100 * levels[0] if levels else None
    return chart.draw("ranges", {"rows": rows, "more": lines, "band": band}, title=title, more=more)


def control_chart(view: View, section: Section) -> Figure | None:
    """The chance of control through the campaign, where anyone gave it on several days."""
    own = (each for each in section.total.forecasts if each.candidate == section.candidate)
    lines = {}
    for each in (each for each in own if each.series[1:]):
        days = {view.day_of(instant): round(p, 4) for instant, p in each.series}
        lines[each.forecaster] = list(days), list(days.values())
    chart = Chart(view.words, "control", candidate=section.candidate, total=section.name)
    return chart.draw("history", *lines_of(view, chart, lines)) if lines else None
