"""The rows behind each chart, and which of its titles is true."""

import math
from collections import defaultdict
from collections.abc import Iterable, Sequence, Sized
from typing import Any, NamedTuple

import numpy as np
from markupsafe import Markup

from ballotscore.election import Floats
from ballotscore.field import SMALL
from ballotscore.pages.colors import color_class
from ballotscore.pages.markup import attribute
from ballotscore.pages.view import Cell, ForecasterView, RaceView, View
from ballotscore.scoring import tallies
from ballotscore.scoring.analysis import THRESHOLDS
from ballotscore.scoring.breakdowns import edge
from ballotscore.scoring.calibration import BAND_LEVEL, Band, Calibration
from ballotscore.scoring.luck import LEVEL, Gap
from ballotscore.scoring.scores import NAMED
from ballotscore.scoring.verdict import advantage, is_inside
from ballotscore.text.dates import EPOCH
from ballotscore.text.words import Words, joined

_DAY = 86_400_000
Sets = dict[str, list[Any]]
"""Each data set is a list of groups of columns, in which a lone value fills its column."""
_ONE_AXIS = {"bars": (24, 50), "luck": (32, 50), "ranges": (32, 84)}
"""The pixels for each row, and for all else."""
_HEIGHTS = {"history": 300, "total": 300, "calibration": 355, "votes": 390}
_EACH_WAY = 6
_BAND = 100 * BAND_LEVEL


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
    legend: Sequence[Key]
    height: Markup
    """Of the box that it fills, in CSS. So nothing moves when it is drawn."""


class Bar(NamedTuple):
    label: str
    value: float
    text: str
    key: str
    """A forecaster's class, or a colour."""
    tip: str


class Chart:
    """One chart's phrases in words.yml, all of which may use the same values."""

    def __init__(self, words: Words, name: str, /, **values: object) -> None:
        self.words, self.name, self.values, self.unit = words, name, values, ""
        self._part = ""

    def narrow(self, drawn: Sized, everyone: Sized, phrase: str = "foremost") -> None:
        """Say so if only some are drawn. The title still speaks of all."""
        if len(drawn) < len(everyone):
            self._part = self.words(f"chart.only.{phrase}", drawn=len(drawn), all=len(everyone))

    def foremost(self, view: View, names: Iterable[str]) -> list[str]:
        """Those of these forecasters whom it draws. It says so if that is not all of them."""
        everyone = dict.fromkeys(names)
        self.narrow(drawn := view.analysis.foremost(everyone), everyone)
        return drawn

    def __call__(self, key: str, /, **more: object) -> str:
        return self.words(f"chart.{self.name}.{key}", **self.values | more)

    def draw(self, kind: str, sets: Sets, legend: Sequence[Key] = (), **keys: str) -> Figure:
        """`keys` name other phrases for the `title`, `x` and `y`, and `more` for the note."""
        keys = {"title": "title", "x": "x"} | ({} if kind in _ONE_AXIS else {"y": "y"}) | keys
        said = {part: self(key) for part, key in keys.items() if key}
        title, note = said.pop("title"), joined(self("note"), said.pop("more", ""), self._part)
        titles = said | {"unit": self.unit}
        data = attribute({"titles": titles, **sets})
        return Figure(kind, title, note, data, legend, _height(kind, sets))

    def bars(
        self, rows: Sequence[Bar], legend: Sequence[Key] = (), *, chances: bool = False, **keys: str
    ) -> Figure:
        columns: dict[str, Any] = dict(zip(Bar._fields, zip(*rows, strict=True), strict=True))
        columns["value"] = finite(row.value * (100 if chances else 1) for row in rows)
        sets = {"rows": [columns], "more": [{"value": [0, 100 * chances]}]}
        self.unit = self.words("format.percent") * chances
        return self.draw("bars", sets, legend, **keys)


def _height(kind: str, sets: Sets) -> Markup:
    """The script sets --lines, if the screen is so narrow that a label must be broken."""
    if kind not in _ONE_AXIS:
        return Markup(f"{_HEIGHTS.get(kind, 315)}px")
    (step, rest), labels = _ONE_AXIS[kind], (group["label"] for group in sets["rows"])
    rows = len({x for own in labels for x in ([own] if isinstance(own, str) else own)})
    return Markup(f"calc({rows}*max({step}px,6px + 13px*var(--lines,1)) + {rest}px)")


def finite(values: Iterable[float | None], digits: int = 5) -> list[float | None]:
    return [None if v is None or not math.isfinite(v) else round(v, digits) for v in values]


def legend_of(view: View, names: Iterable[str]) -> list[Key]:
    return [Key(view.label(name), view.named[name].key) for name in names]


def lines_of(view: View, chart: Chart, lines: dict[str, Any]) -> tuple[Sets, list[Key]]:
    """The rows and legend for each forecaster's x and y."""
    names = chart.foremost(view, lines)
    pairs = zip(legend := legend_of(view, names), map(lines.__getitem__, names), strict=True)
    rows = [{"name": key.label, "key": key.css, "x": x, "y": y} for key, (x, y) in pairs]
    return {"rows": rows}, legend


def race_chances(view: View, cells: list[Cell], candidate: int, name: str) -> Figure:
    rows, drawn = [], view.analysis.foremost(cell.forecaster.name for cell in cells)
    for cell in (cell for cell in cells if cell.forecaster.name in drawn):
        who, text = cell.forecaster, view.words.percent(cell.p[candidate])
        rows.append(Bar(who.label, cell.p[candidate], text, who.key, f"{who.label}: {text}"))
    favoured = sum(cell.p[candidate] > 0.5 for cell in cells)
    chart = Chart(view.words, "chances", name=name, favoured=favoured, forecasts=len(cells))
    chart.narrow(rows, cells)
    title = "one_" * (len(cells) == 1) + {0: "none", len(cells): "all"}.get(favoured, "title")
    return chart.bars(
        rows, chances=True, title=title, x="x" if cells[0].race.race.winner else "open_x"
    )


def _rounded(lines: list[Floats]) -> Any:
    """To four decimals that never make a chance certain."""
    chances = np.array(lines)
    steps = np.clip(np.rint(chances * 10_000), chances > 0, 10_000 - (chances < 1))
    return (steps / 10_000).tolist()


def history(view: View, name: str, lines: dict[str, Any], low: float, high: float) -> Figure:
    x = {"from": (view.election.days[0] - EPOCH.date()).days * _DAY, "step": _DAY}
    chart = Chart(view.words, "history", name=name, low=low, high=high)
    sets, legend = lines_of(view, chart, {who: (x, y) for who, y in lines.items()})
    for row, y in zip(sets["rows"], _rounded([row["y"] for row in sets["rows"]]), strict=True):
        row["y"] = y
    return chart.draw("history", sets, legend, title="flat" if low == high else "title")


def calibration(words: Words, name: str, fit: Calibration, band: Band | None) -> Figure:
    chart = Chart(words, "calibration", part=fit.miscalibration, brier=fit.brier, level=_BAND)
    key, bins = color_class(name), fit.bins
    # The curve is flat between its corners, so the corners are all that it takes to draw it.
    corner = (np.diff(fit.fitted, prepend=-1) != 0) | (np.diff(fit.fitted, append=2) != 0)
    x, y = (finite(each[corner].tolist()) for each in (fit.levels, fit.fitted))
    dots = {
        "key": key,
        "x": finite(b.mean_forecast for b in bins),
        "y": finite(b.frequency for b in bins),
        "size": [b.forecasts for b in bins],
        "tip": [
            chart("tip", **b._asdict() | {"low": 100 * b.low, "high": 100 * b.high}) for b in bins
        ],
    }
    area = zip(("x", "y", "high"), (finite(each.tolist()) for each in band or ()), strict=False)
    sets: Sets = {
        "rows": [{"key": key, "x": x, "y": y}],
        "more": [dots],
        "band": [dict(area)] * bool(band),
        "diagonal": [{"x": [0, 1], "y": [0, 1]}],
    }
    return chart.draw("calibration", sets, more="band" * bool(band))


def luck(view: View, duels: list[Gap]) -> Figure:
    """Titled with its subset, where the finding rests on several."""
    t, score, inside = view.words, NAMED[duels[0].metric], sum(map(is_inside, duels))
    labels = view.labels(gap.b for gap in duels)
    values = {"leader": view.label(duels[0].a), "rival": labels[0], "level": 100 * LEVEL}
    values["unit"] = t(f"chart.luck.{score.name}")
    chart = Chart(t, "luck", inside=inside, rivals=len(duels), **values)
    rows, digits = [], score.digits
    chart.narrow(duels[:SMALL], duels, "rivals")
    for gap, label in zip(duels[:SMALL], labels, strict=False):
        low, high = sorted(score.sign * (end or 0) for end in (gap.low, gap.high))
        lead, row = (
            advantage(gap),
            {"label": chart("label", rival=label), "key": color_class(gap.a)},
        )
        numbers = {"lead": lead, "low": low, "high": high}
        tip = chart("tip", rival=label, **{k: t.signed(x, digits) for k, x in numbers.items()})
        rows.append(row | {"value": finite([lead]), "low": low, "high": high, "tip": tip})
    title = {0: "outside", len(duels): "all" if duels[1:] else "one"}.get(inside, "title")
    figure = chart.draw("luck", {"rows": rows, "more": [{"value": [0]}]}, title=title)
    if duels[1:] and len(duels) < len(view.analysis.verdicts[duels[0].subset].duels):
        key = "of_zeros" if score is not view.analysis.ranking else "without_zeros"
        figure = figure._replace(title=chart(key, title=figure.title))
    if len(view.analysis.headlines) == 1:
        return figure
    return figure._replace(title=f"{view.subset_name(duels[0].subset)}: {figure.title}")


def murphy(view: View) -> Figure:
    losses, x = view.analysis.murphy, THRESHOLDS.tolist()
    names = view.labels(tallies.unbeaten(losses))
    chart = Chart(view.words, "murphy", names=names)
    sets, legend = lines_of(view, chart, {n: (x, finite(y.tolist())) for n, y in losses.items()})
    return chart.draw("murphy", sets, legend, title="title" if names else "crossing")


def daily(view: View) -> Figure:
    days = view.analysis.campaign.daily
    in_bits = all(math.isfinite(row.log_mean) for row in days)
    lines: dict[str, tuple[list[int], list[float]]] = defaultdict(lambda: ([], []))
    for row in days:
        lines[row.forecaster][0].append(row.days_before)
        lines[row.forecaster][1].append(row.log_mean if in_bits else row.brier)
    better = tallies.improved([y for _, y in lines.values()], higher=in_bits)
    chart = Chart(view.words, "daily", better=better, forecasters=len(lines), races=days[0].races)
    sets, legend = lines_of(view, chart, {name: (x, finite(y)) for name, (x, y) in lines.items()})
    keys = {} if in_bits else {"more": "brier", "y": "brier_y"}
    return chart.draw("daily", sets, legend, **keys)


def total(view: View, who: ForecasterView, bins: list[tuple[float, float, float]]) -> Figure:
    row = next((row for row in view.analysis.maps if row.forecaster == who.name), None)
    result, mean = (row.total_result, row.total_mean) if row else (None, None)
    values = {"first": view.first, "name": who.label, "total": view.total_name}
    chart = Chart(view.words, "total", result=result, mean=mean, **values)
    starts, ends, shares = zip(*bins, strict=True)
    tips = [chart("tip", start=start, end=end, share=share) for start, end, share in bins]
    rows = [{"x": starts, "end": ends, "y": finite(shares), "key": who.key, "tip": tips}]
    more = [] if result is None else [{"x": [result], "text": chart("result")}]
    return chart.draw("total", {"rows": rows, "more": more}, title="title" if more else "open")


class Duel(NamedTuple):
    """Where the leader gained on one rival, and where it lost."""

    tab: str
    axis: str
    figure: Figure
    rows: list[tuple[str, RaceView | None, str]]


def duel(view: View, gap: Gap) -> Duel:
    t, analysis, a, b = view.words, view.analysis, view.named[gap.a], view.named[gap.b]
    gains = edge(
        analysis.scores, a.index, b.index, analysis.subsets[gap.subset].races, NAMED[gap.metric]
    )
    won, lost, others, rest = tallies.largest_gains(gains, _EACH_WAY)
    rows: list[tuple[str, RaceView | None, float]] = [
        (view.races[race].name, view.races[race], gains.item(race)) for race in won + lost
    ]
    unit, digits = t(f"chart.duel.{gap.metric}"), min(NAMED[gap.metric].digits, 3)
    values: dict[str, object] = {"won": rows[0][0], "lost": rows[-1][0]} if rows else {}
    values["races"] = [race.name for who in (a, b) for race in view.zeros.get(who.name, ())]
    chart = Chart(t, "duel", a=a.label, b=b.label, unit=unit, lead=advantage(gap), **values)
    rows += [(chart("others", races=others), None, rest)] if others else []
    bars = []
    for name, _, gain in rows:
        who = a if gain > 0 else b
        tip = chart("tip", race=name, name=who.label, gain=t.number(abs(gain), digits + 1))
        bars.append(Bar(name, gain, t.signed(gain, digits), who.key, tip))
    legend = [Key(chart("key", name=who.label), who.key) for who in (a, b)]
    title = "never_won" if not won else "title" if lost else "never_lost"
    more = "sum" if gap.metric != "brier" else "zeros" * (analysis.ranking.name != "brier")
    figure = chart.bars(bars, legend, title=title, more=more)
    table = [(name, race, t.signed(gain, digits + 1)) for name, race, gain in rows]
    tab = t("election.against", name=b.label)
    if len(analysis.headlines) > 1:
        tab = view.subset_name(analysis.subsets[gap.subset].whole)
    return Duel(tab, chart("x"), figure, table)
