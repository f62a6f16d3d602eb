"""Maps of who won and how surprising that was, and of which way a forecaster missed."""

import math
from collections.abc import Callable, Sequence
from typing import NamedTuple

from ballotscore.pages.colors import OTHERS, PARTIES, ink
from ballotscore.pages.figures import Bar, Chart, Figure, Key
from ballotscore.pages.geometry import Label, Plan, Shape
from ballotscore.pages.view import ForecasterView, RaceView, View, region_address
from ballotscore.scoring.tallies import NOTABLE, SAFE, UNLIKELY, lean, surprises, winners

_SHADES = {0.5: "", 0.2: "bs-mid", NOTABLE: "bs-pale"}
_RANKED = 20


class Paint(NamedTuple):
    tip: str = ""
    css: str = "bs-even"
    style: str = ""


Painter = Callable[[RaceView], Paint]


class Area(NamedTuple):
    shape: Shape
    name: str = ""
    """Empty where there is no race."""
    address: str = ""
    paint: Paint = Paint()


class Map(NamedTuple):
    title: str
    note: str
    plan: Plan
    areas: list[Area]
    legend: Sequence[Key]

    @property
    def labels(self) -> list[tuple[Label, str]]:
        return [(label, region_address(label.region)) for label in self.plan.labels]


def _draw(view: View, plan: Plan, paint: Painter, title: str, note: str, *legend: Key) -> Map:
    races = ((s, None if s.race is None else view.races[s.race]) for s in plan.shapes)
    areas = [
        Area(s, race.name, race.address, paint(race)) if race else Area(s) for s, race in races
    ]
    return Map(f"{plan.office}: {title}" if plan.office else title, note, plan, areas, legend)


def _style(color: str) -> str:
    return f"--c:{color};--ink:{ink(color)}"


def surprise_shade(chance: float) -> str:
    return (
        "bs-upset" if chance < UNLIKELY - 1e-9 else "bs-mid" if chance < SAFE - 1e-9 else "bs-pale"
    )


def winners_map(view: View, plan: Plan) -> Map:
    """Who won each race, more strongly coloured the less that was expected."""
    t, chances, by = view.words, view.analysis.surprise, view.by
    styles = {name: _style(color) for name, color in view.party_colors.items()}

    def paint(race: RaceView) -> Paint:
        if not (winner := race.race.winner):
            return Paint(t(f"{view.mode}status.undecided"))
        if math.isnan(chance := chances.item(race.index)):
            return Paint(t("map.no_forecast", winner=winner), "bs-pale", styles[winner])
        return Paint(
            t(f"map.{by}.tip", winner=winner, p=chance), surprise_shade(chance), styles[winner]
        )

    drawn = plan.races
    wins = winners(view.races[index].race for index in drawn)
    decided, bounds = sum(won for _, won in wins), {"low": 100 * UNLIKELY, "high": 100 * SAFE}
    named = [(name, won) for name, won in wins if view.party_colors[name] != OTHERS]
    legend = [Key(f"{name} ({t.brief(won)})", style=styles[name]) for name, won in named]
    if rest := decided - sum(won for _, won in named):
        legend.append(Key(t("map.others", races=rest), style=_style(OTHERS)))
    if decided < len(drawn):
        label = t(f"{view.mode}status.undecided")
        legend.append(Key(f"{label} ({t.brief(len(drawn) - decided)})", "bs-even"))
    if not wins:
        return _draw(view, plan, paint, t("map.finder"), "", *legend)
    for css in ("upset", "mid", "pale"):
        legend.append(Key(t(f"map.{by}.{css}", **bounds), f"bs-{css} bs-shade"))
    names = [name for name, won in wins if won == wins[0][1]]
    who = t("map.tie" if names[1:] else "map.won", names=names, won=wins[0][1], races=decided)
    upsets = surprises(chances[drawn])
    title = t(f"map.{by}.title" if upsets else f"map.{by}.none", who=who, upsets=upsets)
    return _draw(view, plan, paint, title, t(f"map.{by}.note"), *legend)


def _sides(view: View) -> list[str]:
    first = view.party_colors.get(view.first or "", PARTIES[0])
    two = 1 < len(view.election.listed) <= 3
    return [first, view.party_colors[view.election.listed[1]] if two else "#8c510a"]


def _errors(view: View, who: ForecasterView, races: list[int], /, **values: object) -> Chart:
    over, under = lean(view.analysis.scores["error"][who.index, races])
    values |= {"first": view.first, "least": 100 * NOTABLE}
    return Chart(view.words, "errors", over=over, under=under, **values)


def error_map(view: View, plan: Plan, who: ForecasterView) -> Map | None:
    t, styles = view.words, list(map(_style, _sides(view)))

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


def plain_map(view: View, plan: Plan) -> Map:
    """For the explorer, which colours it itself."""
    title, note = view.words("map.picker"), view.words("map.picker_note")
    return _draw(view, plan, lambda _: Paint(), title, note)
