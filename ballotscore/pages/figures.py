"""The rows behind each chart, with a title that states its point."""

import math
from collections import defaultdict
from collections.abc import Iterable, Sequence
from functools import cache
from typing import Any, NamedTuple

import numpy as np
from markupsafe import Markup

from ballotscore.election import Floats
from ballotscore.formatting import brief, count, number, percent, series, signed, some_of
from ballotscore.moments import EPOCH
from ballotscore.pages.colors import color_class
from ballotscore.pages.findings import QUANTITIES
from ballotscore.pages.markup import as_json, attribute
from ballotscore.pages.view import Cell, ForecasterView, RaceView, View
from ballotscore.scoring import whole_map
from ballotscore.scoring.analysis import THRESHOLDS
from ballotscore.scoring.calibration import Band, Calibration
from ballotscore.scoring.luck import Gap
from ballotscore.scoring.verdict import advantage, is_inside

_DAY = 86_400_000


class Key(NamedTuple):
    """An entry in a legend."""

    label: str
    css: str = ""
    style: str = ""


class Figure(NamedTuple):
    kind: str
    title: str
    note: str
    """What is drawn, in words. With the title, it is also the text alternative."""
    data: Markup
    legend: Sequence[Key] = ()


class Bar(NamedTuple):
    label: str
    value: float
    text: str
    key: str
    """A forecaster's class, or a colour."""
    tip: str


def _finite(values: Iterable[float | None], digits: int = 5) -> list[float | None]:
    return [None if v is None or not math.isfinite(v) else round(v, digits) for v in values]


def _data(**parts: Any) -> Markup:
    """Axis titles, and for each data set a list of column groups; a lone value fills its column."""
    return attribute(as_json(parts))


def _legend(view: View, names: Iterable[str]) -> list[Key]:
    return [Key(view.label(name), color_class(name)) for name in names]


def bars(title: str, note: str, axis: str, rows: Sequence[Bar], *, chances: bool = False) -> Figure:
    labels, values, texts, keys, tips = zip(*rows, strict=True)
    scale = 100 if chances else 1
    columns = {"label": labels, "value": _finite(scale * value for value in values)}
    data = _data(
        titles={"x": axis, "unit": "%" * chances},
        rows=[columns | {"text": texts, "key": keys, "tip": tips}],
        more=[{"value": [0, 100 * chances]}],
    )
    return Figure("bars", title, note, data)


def race_chances(race: RaceView, cells: list[Cell], candidate: int, name: str) -> Figure:
    cells = sorted(cells, key=lambda cell: -cell.p[candidate])
    favoured = sum(cell.p[candidate] > 0.5 for cell in cells)
    rows = []
    for cell in cells:
        chance, who = cell.p[candidate], cell.forecaster
        text = percent(chance)
        rows.append(Bar(who.label, chance, text, who.key, f"{who.label}: {text}"))
    title = f"{some_of(favoured, len(cells), 'forecast')} gave {name} a better than even chance"
    axis = "Chance given (longer is better)" if race.race.winner else "Chance given"
    return bars(title, f"The chance given to {name} at the cut-off.", axis, rows, chances=True)


@cache
def _chance_texts() -> Any:
    return np.array([*(f"{step / 10_000:g}" for step in range(10_001)), "null"], dtype=object)


def chance_series(chances: Floats) -> list[str]:
    """Each race's daily chances as JSON. They are most of a site, so they come from a table."""
    steps = np.clip(np.rint(chances * 10_000), chances > 0, 10_000 - (chances < 1))
    texts = _chance_texts()[np.nan_to_num(steps, nan=-1).astype(int)]
    return [f"[{','.join(row)}]" for row in texts.tolist()]


def history(view: View, name: str, lines: list[tuple[ForecasterView, str]], title: str) -> Figure:
    days = view.election.days
    x = {"from": (days[0] - EPOCH.date()).days * _DAY, "step": _DAY}
    rows = [{"name": who.label, "key": who.key, "x": x, "y": None} for who, _ in lines]
    first, *gaps = str(_data(titles={"y": "Chance of winning"}, rows=rows)).split('"y":null')
    data = first + "".join(f'"y":{y}{gap}' for (_, y), gap in zip(lines, gaps, strict=True))
    note = f"The chance given to {name} at the end of each day."
    return Figure("history", title, note, Markup(data), [Key(w.label, w.key) for w, _ in lines])


def calibration(name: str, fit: Calibration, band: Band | None) -> Figure:
    key = color_class(name)
    # The curve is flat between its corners, so the corners are all that it takes to draw it.
    corner = (np.diff(fit.fitted, prepend=-1) != 0) | (np.diff(fit.fitted, append=2) != 0)
    tips = [
        f"{each.low:.0%} to {each.high:.0%}: {each.happened} of {each.forecasts} happened"
        for each in fit.bins
    ]
    bins = {
        "x": _finite(b.mean_forecast for b in fit.bins),
        "y": _finite(b.frequency for b in fit.bins),
    }
    data = _data(
        titles={"x": "Chance given", "y": "How often it happened"},
        rows=[
            {
                "key": key,
                "x": _finite(fit.levels[corner].tolist()),
                "y": _finite(fit.fitted[corner].tolist()),
            }
        ],
        more=[bins | {"key": key, "size": [b.forecasts for b in fit.bins], "tip": tips}],
        band=[dict(zip(("x", "y", "high"), (_finite(a.tolist()) for a in band), strict=True))]
        if band
        else [],
        diagonal=[{"x": [0, 1], "y": [0, 1]}],
    )
    title = (
        f"Miscalibration makes up {number(fit.miscalibration, 3)} "
        f"of a Brier score of {number(fit.brier, 3)}"
    )
    note = "Nearer the dashed diagonal is better. Dots are groups of forecasts, sized by count."
    if band:
        note += (
            " A perfectly calibrated curve stays in the grey band 90% of the time at each point."
        )
    return Figure("calibration", title, note, data)


def luck(view: View, duels: list[Gap]) -> Figure:
    keys = [color_class(gap.b) for gap in duels]
    duels = [gap._replace(a=view.label(gap.a), b=view.label(gap.b)) for gap in duels]
    leader, in_bits = duels[0].a, duels[0].metric != "brier"
    sign, digits = (1, 2) if in_bits else (-1, 4)
    ranges = [sorted(sign * (end or 0) for end in (gap.low, gap.high)) for gap in duels]
    tips = [
        f"Lead over {gap.b}: {signed(advantage(gap), digits)}. "
        f"Luck gives {signed(low, digits)} to {signed(high, digits)}."
        for gap, (low, high) in zip(duels, ranges, strict=True)
    ]
    columns = {
        "label": [gap.b for gap in duels],
        "key": keys,
        "value": _finite(map(advantage, duels)),
        "low": [low for low, _ in ranges],
        "high": [high for _, high in ranges],
    }
    unit = "bits" if in_bits else "Brier score"
    rivals = duels[0].b
    if len(duels) > 1:
        rivals = some_of(sum(map(is_inside, duels)), len(duels), "rival").lower()
    title = f"In {unit}, luck could explain the gap between {leader} and {rivals}"
    if not any(map(is_inside, duels)):
        which = "every" if len(duels) > 1 else "the"
        title = f"In {unit}, {which} gap lies outside the simulated range"
    return Figure(
        "luck",
        title,
        "The dot is the lead. The grey bar is where 95% of gaps between equally skilled "
        "forecasters would fall.",
        _data(
            titles={"x": f"Lead in {unit} (right is ahead)"},
            rows=[columns | {"tip": tips}],
            more=[{"value": [0]}],
        ),
    )


def murphy(view: View, losses: dict[str, Floats]) -> Figure:
    lowest = np.min(list(losses.values()), axis=0)
    always = [view.label(name) for name, each in losses.items() if (each <= lowest + 1e-12).all()]
    x = THRESHOLDS.tolist()
    rows = [
        {"name": view.label(name), "key": color_class(name), "x": x, "y": _finite(each.tolist())}
        for name, each in losses.items()
    ]
    return Figure(
        "murphy",
        f"Nobody does better than {series(always, 3, last='or')} at any threshold shown"
        if always
        else "The lines cross, so the choice of scoring rule can change who wins",
        "The average loss of someone who acts whenever the chance passes a threshold.",
        _data(titles={"x": "Threshold for acting", "y": "Loss (lower is better)"}, rows=rows),
        _legend(view, losses),
    )


def daily(view: View) -> Figure:
    days = view.analysis.campaign.daily
    in_bits = all(math.isfinite(row.log_mean) for row in days)
    lines: dict[str, list[tuple[int, float]]] = defaultdict(list)
    for row in days:
        lines[row.forecaster].append((row.days_before, row.log_mean if in_bits else row.brier))
    better = sum((line[-1][1] - line[0][1]) * (1 if in_bits else -1) > 0 for line in lines.values())
    rows = [
        {
            "name": view.label(name),
            "key": color_class(name),
            "x": [x for x, _ in line],
            "y": _finite(y for _, y in line),
        }
        for name, line in lines.items()
    ]
    note = f"Each day's standing forecasts, scored on the same {count(days[0].races, 'race')}."
    if not in_bits:
        note += " The Brier score is drawn, because a log score is −∞ on some days."
    axis = "Bits a race (higher is better)" if in_bits else "Brier score (lower is better)"
    return Figure(
        "daily",
        f"{some_of(better, len(lines), 'forecaster')} scored better at the end than at the start",
        note,
        _data(titles={"x": "Days before the election", "y": axis}, rows=rows),
        _legend(view, lines),
    )


def total(
    view: View, name: str, bins: list[tuple[float, float, float]], row: whole_map.MapScore | None
) -> Figure:
    starts, ends, shares = zip(*bins, strict=True)
    result = row.total_result if row else None
    title = f"What {name} expected for {view.first}"
    if row and result is not None:
        title = (
            f"{view.first} won {brief(result)} {view.total_name}; "
            f"{name} expected {number(row.total_mean, 0)} on average"
        )
    tips = [f"{brief(a)} to under {brief(b)}: {percent(p)}" for a, b, p in bins]
    columns = {
        "x": starts,
        "end": ends,
        "y": _finite(shares),
        "key": color_class(name),
        "tip": tips,
    }
    data = _data(
        titles={
            "x": view.total_name[:1].upper() + view.total_name[1:],
            "y": "Share of simulations",
        },
        rows=[columns],
        more=[] if result is None else [{"x": [result], "text": f"Result: {brief(result)}"}],
    )
    return Figure("total", title, "The total in each of the forecaster's own simulations.", data)


def votes(view: View, quantity: str) -> Figure:
    errors = [row for row in view.analysis.vote_scores[1] if row.quantity == quantity]
    columns = {
        "key": [color_class(row.forecaster) for row in errors],
        "x": _finite((row.forecast for row in errors), 2),
        "y": _finite((row.result for row in errors), 2),
        "low": _finite((row.low for row in errors), 2),
        "high": _finite((row.high for row in errors), 2),
        "tip": [
            f"{view.race_with_id[row.race].name}: {row.forecaster} said "
            f"{number(row.forecast, 1)}, and it was {number(row.result, 1)}"
            for row in errors
        ],
    }
    ends = [pick(x for row in errors for x in (row.forecast, row.result)) for pick in (min, max)]
    below = sum(row.error < 0 for row in errors)
    side, most = (
        ("below", below) if 2 * below >= len(errors) else ("at or above", len(errors) - below)
    )
    what = f"{view.election.listed[0]}'s {QUANTITIES[quantity]}"
    return Figure(
        "votes",
        f"{what} came in {side} {most:,} of {count(len(errors), 'forecast')}",
        "A dot for each race and forecaster, with any interval as a line. "
        "Nearer the dashed diagonal is better.",
        _data(
            titles={"x": "Forecast, in points", "y": "Result, in points"},
            rows=[columns],
            diagonal=[{"x": ends, "y": ends}],
        ),
        _legend(view, dict.fromkeys(row.forecaster for row in errors)),
    )
