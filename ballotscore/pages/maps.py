"""What each race's shape says: who scored best there, or which way a forecaster missed."""

import math
from collections import Counter
from collections.abc import Callable, Sequence
from typing import NamedTuple

from ballotscore.formatting import count, percent, series, signed
from ballotscore.pages.colors import PARTIES, ink
from ballotscore.pages.figures import Bar, Figure, Key, bars
from ballotscore.pages.geometry import Plan, Shape
from ballotscore.pages.view import ForecasterView, RaceView, View

_CLOSE = 0.05
_STEPS = ((0.5, "over 50 points", ""), (0.2, "20 to 50", "bs-mid"), (0.05, "5 to 20", "bs-pale"))
_RANKED = 20


class Paint(NamedTuple):
    tip: str
    css: str = "bs-even"
    style: str = ""


class Map(NamedTuple):
    title: str
    note: str
    plan: Plan
    areas: list[tuple[Shape, RaceView | None, Paint | None]]
    legend: Sequence[Key]


def _draw(
    view: View,
    plan: Plan,
    paint: Callable[[RaceView], Paint],
    title: str,
    note: str,
    legend: list[Key],
) -> Map:
    races = [None if shape.race is None else view.races[shape.race] for shape in plan.shapes]
    areas = [
        (s, race, paint(race) if race else None) for s, race in zip(plan.shapes, races, strict=True)
    ]
    return Map(f"{plan.office}: {title}" if plan.office else title, note, plan, areas, legend)


def _races(view: View, plan: Plan) -> list[RaceView]:
    return [view.races[shape.race] for shape in plan.shapes if shape.race is not None]


def _sole_best(race: RaceView) -> ForecasterView | None:
    best = [cell.forecaster for cell in race.cells if cell and cell.best]
    return best[0] if len(best) == 1 else None


def _most_often(races: list[RaceView]) -> tuple[Counter[str], str]:
    wins = Counter(who.label for race in races if (who := _sole_best(race)))
    if not wins:
        return wins, "No forecaster did better than the others in any race"
    most = max(wins.values())
    names = [name for name, won in wins.items() if won == most]
    each = " each" if len(names) > 1 else ""
    return wins, f"{series(names, 3)} scored best in {most:,} of {count(len(races), 'race')}{each}"


def _key(view: View, label: str) -> str:
    return next(who.key for who in view.forecasters if who.label == label)


def best_map(view: View, plan: Plan) -> Map:
    def paint(race: RaceView) -> Paint:
        cells = [c for c in race.cells if c and c.forecaster.ranked and not math.isnan(c.log)]
        if not cells:
            return Paint(f"{race.name}: {'no forecast' if race.race.winner else 'undecided'}")
        names = series((cell.forecaster.label for cell in cells if cell.best or len(cells) == 1), 3)
        chances = sorted(cell.p_winner for cell in cells)
        tip = f"{race.name}: {names} gave {race.race.winner} {percent(chances[-1])}"
        if not (who := _sole_best(race)):
            return Paint(tip)
        return Paint(tip, f"{who.key} bs-mid" if chances[-1] - chances[0] < _CLOSE else who.key)

    races = _races(view, plan)
    wins, title = _most_often(races)
    legend = [Key(f"{name} ({won})", _key(view, name)) for name, won in wins.most_common()]
    if rest := len(races) - wins.total():
        legend.append(Key(f"Tied or not compared ({rest})", "bs-even"))
    note = (
        "Colour shows who gave the winner the highest chance. It is fainter where all were "
        "within 5 points."
    )
    return _draw(view, plan, paint, title, note, legend)


def best_chart(view: View) -> Figure | None:
    """What stands in for the map where there is none."""
    wins, title = _most_often([race for race in view.races if race.race.winner])
    rows = [
        Bar(name, won, f"{won:,}", _key(view, name), f"{name}: best in {count(won, 'race')}")
        for name, won in wins.most_common()
    ]
    note = "Races in which one forecaster gave the winner a higher chance than all others did."
    return bars(title, note, "Races (more is better)", rows) if rows else None


def _sides(view: View) -> list[str]:
    first = view.party_colors.get(view.first or "", PARTIES[0])
    two = len(view.election.listed) > 1 and len(view.party_colors) <= 3
    return [first, view.party_colors[view.election.listed[1]] if two else "#8c510a"]


def _lean(view: View, errors: list[float]) -> str:
    over, under = sum(e <= -_CLOSE for e in errors), sum(e >= _CLOSE for e in errors)
    return f"{view.first} was overrated in {count(over, 'race')} and underrated in {under:,}"


def error_map(view: View, plan: Plan, who: ForecasterView) -> Map | None:
    styles = [f"--c:{color};--ink:{ink(color)}" for color in _sides(view)]

    def paint(race: RaceView) -> Paint:
        cell = race.cells[who.place]
        if not cell or math.isnan(cell.error):
            return Paint(f"{race.name}: not scored", "bs-none")
        tip = f"{race.name}: gave {view.first} {percent(cell.p[0])}, error {signed(cell.error, 3)}"
        shade = next((css for least, _, css in _STEPS if abs(cell.error) >= least), None)
        return Paint(tip) if shade is None else Paint(tip, shade, styles[cell.error < 0])

    cells = (race.cells[who.place] for race in _races(view, plan))
    if not (errors := [cell.error for cell in cells if cell and not math.isnan(cell.error)]):
        return None
    legend = [
        *(
            Key(f"Overrated by {words}" if not css else words, css, styles[1])
            for _, words, css in _STEPS
        ),
        Key("Within 5", "bs-even"),
        *(
            Key(f"Underrated by {words}" if not css else words, css, styles[0])
            for _, words, css in _STEPS
        ),
    ]
    note = (
        f"The signed error: the outcome for {view.first} minus the chance given. Fainter is better."
    )
    return _draw(view, plan, paint, _lean(view, errors), note, legend)


def error_chart(view: View, who: ForecasterView) -> Figure | None:
    cells = [cell for cell in who.scored if not math.isnan(cell.error)]
    colors = _sides(view)
    largest = sorted(cells, key=lambda cell: -abs(cell.error))[:_RANKED]
    rows = [
        Bar(
            cell.race.name,
            cell.error,
            signed(cell.error),
            colors[cell.error < 0],
            f"{cell.race.name}: gave {view.first} {percent(cell.p[0])}; "
            f"{cell.race.race.winner} won",
        )
        for cell in sorted(largest, key=lambda cell: cell.error)
    ]
    note = (
        f"The {len(rows)} largest signed errors: the outcome for {view.first} minus the chance "
        "given. The title counts errors of 5 points or more."
    )
    title = _lean(view, [cell.error for cell in cells])
    if not rows:
        return None
    legend = [
        Key(label, style=f"--c:{color}")
        for label, color in (("Overrated", colors[1]), ("Underrated", colors[0]))
    ]
    return bars(title, note, "Error (nearer 0 is better)", rows)._replace(legend=legend)


def finder_map(view: View, plan: Plan) -> Map:
    """A way to the races' pages, where there is no contest to show."""

    def paint(race: RaceView) -> Paint:
        return Paint(f"{race.name}: {race.race.winner or 'undecided'}")

    return _draw(view, plan, paint, "Find a race", "Choose a race for its page.", [])


def plain_map(view: View, plan: Plan) -> Map:
    """For the explorer, which colours it itself."""
    note = "Choose a race to add it or take it out."
    return _draw(view, plan, lambda race: Paint(race.name), "Pick races on the map", note, [])
