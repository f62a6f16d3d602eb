"""What each race's shape says: who scored best there, or which way a forecaster missed."""

import math
from collections.abc import Callable, Sequence
from typing import NamedTuple

from ballotscore.pages.colors import PARTIES, ink
from ballotscore.pages.figures import Bar, Chart, Figure, Key
from ballotscore.pages.geometry import Plan, Shape
from ballotscore.pages.view import ForecasterView, RaceView, View
from ballotscore.scoring.tallies import NOTABLE, lean, sole_wins

_SHADES = {0.5: "", 0.2: "bs-mid", NOTABLE: "bs-pale"}
_RANKED = 20


class Paint(NamedTuple):
    tip: str = ""
    css: str = "bs-even"
    style: str = ""


Painter = Callable[[RaceView], Paint]


class Map(NamedTuple):
    title: str
    note: str
    plan: Plan
    areas: list[tuple[Shape, RaceView | None, Paint | None]]
    legend: Sequence[Key]


def _draw(view: View, plan: Plan, paint: Painter, title: str, note: str, *legend: Key) -> Map:
    races = [None if shape.race is None else view.races[shape.race] for shape in plan.shapes]
    areas = [(s, r, paint(r) if r else None) for s, r in zip(plan.shapes, races, strict=True)]
    return Map(f"{plan.office}: {title}" if plan.office else title, note, plan, areas, legend)


def _wins(view: View, races: list[int]) -> tuple[list[tuple[ForecasterView, int]], Chart, str]:
    """Who alone scored best in how many of the races, and the title that says so."""
    counts = sole_wins(view.analysis.best[:, races])
    wins = [(view.forecasters[index], won) for index, won in counts.most_common()]
    most = wins[0][1] if wins else 0
    names = [who.label for who, won in wins if won == most]
    chart = Chart(view.words, "best", names=names, most=most, races=len(races))
    return wins, chart, "tie" if names[1:] else "title" if names else "nobody"


def best_map(view: View, plan: Plan) -> Map:
    def paint(race: RaceView) -> Paint:
        cells = [c for c in race.cells if c and c.forecaster.ranked and not math.isnan(c.p_winner)]
        if not cells:
            return Paint(t("map.no_forecast" if race.race.winner else "map.undecided"))
        best = [cell.forecaster for cell in cells if cell.best or len(cells) == 1]
        low, high = (pick(cell.p_winner for cell in cells) for pick in (min, max))
        tip = t("map.best_tip", names=[who.label for who in best], winner=race.race.winner, p=high)
        if len(best) > 1 or len(cells) == 1:
            return Paint(tip)
        return Paint(tip, best[0].key + " bs-mid" * (high - low < NOTABLE))

    t = view.words
    wins, chart, title = _wins(view, plan.races)
    legend = [Key(f"{who.label} ({t.brief(won)})", who.key) for who, won in wins]
    if rest := len(plan.races) - sum(won for _, won in wins):
        legend.append(Key(t("map.rest", races=rest), "bs-even"))
    return _draw(view, plan, paint, chart(title), t("map.best_note", least=100 * NOTABLE), *legend)


def best_chart(view: View) -> Figure | None:
    """What stands in for the map where there is none."""
    wins, chart, title = _wins(view, [race.index for race in view.races if race.race.winner])
    rows = [
        Bar(who.label, won, view.words.brief(won), who.key, chart("tip", name=who.label, races=won))
        for who, won in wins
    ]
    return chart.bars(rows, title=title) if rows else None


def _sides(view: View) -> list[str]:
    first = view.party_colors.get(view.first or "", PARTIES[0])
    two = len(view.election.listed) > 1 and len(view.party_colors) <= 3
    return [first, view.party_colors[view.election.listed[1]] if two else "#8c510a"]


def _errors(view: View, who: ForecasterView, races: list[int], /, **values: object) -> Chart:
    over, under = lean(view.analysis.scores["error"][who.index, races])
    values |= {"first": view.first, "least": 100 * NOTABLE}
    return Chart(view.words, "errors", over=over, under=under, **values)


def error_map(view: View, plan: Plan, who: ForecasterView) -> Map | None:
    t, styles = view.words, [f"--c:{color};--ink:{ink(color)}" for color in _sides(view)]

    def paint(race: RaceView) -> Paint:
        cell = race.cells[who.index]
        if not cell or math.isnan(error := cell.scores["error"]):
            return Paint(t("map.not_scored"), "bs-none")
        tip = t("map.error_tip", first=view.first, p=cell.p[0], error=error)
        shade = next((css for least, css in _SHADES.items() if abs(error) >= least), None)
        return Paint(tip) if shade is None else Paint(tip, shade, styles[error < 0])

    def keys(side: str, style: str) -> list[Key]:
        points = [100 * least for least in _SHADES]
        labels = [t(f"map.{side}", least=points[0]), *(t.span(points[n::-1][:2]) for n in (1, 2))]
        return [Key(label, css, style) for label, css in zip(labels, _SHADES.values(), strict=True)]

    if all(map(math.isnan, view.analysis.scores["error"][who.index, plan.races])):
        return None
    within = Key(t("map.within", least=100 * NOTABLE), "bs-even")
    legend = [*keys("over", styles[1]), within, *keys("under", styles[0])]
    title = _errors(view, who, plan.races)("title")
    return _draw(view, plan, paint, title, t("map.error_note", first=view.first), *legend)


def error_chart(view: View, who: ForecasterView) -> Figure | None:
    errors = [(error, c) for c in who.scored if not math.isnan(error := c.scores["error"])]
    largest = sorted(errors, key=lambda each: -abs(each[0]))[:_RANKED]
    chart = _errors(view, who, [cell.race.index for _, cell in errors], races=len(largest))
    colors, rows = _sides(view), []
    for error, cell in sorted(largest, key=lambda each: each[0]):
        tip = chart("tip", race=cell.race.name, p=cell.p[0], winner=cell.race.race.winner)
        rows.append(Bar(cell.race.name, error, view.words.signed(error), colors[error < 0], tip))
    legend = [Key(chart(key), style=f"--c:{colors[key == 'over']}") for key in ("over", "under")]
    return chart.bars(rows, legend) if rows else None


def finder_map(view: View, plan: Plan) -> Map:
    """A way to the races' pages, where there is no contest to show."""
    t = view.words
    title, note, undecided = t("map.finder"), t("common.choose"), t("map.undecided")
    return _draw(view, plan, lambda race: Paint(race.race.winner or undecided), title, note)


def plain_map(view: View, plan: Plan) -> Map:
    """For the explorer, which colours it itself."""
    title, note = view.words("map.picker"), view.words("map.picker_note")
    return _draw(view, plan, lambda _: Paint(), title, note)
