"""Where each race is drawn: as a tile of the United States, or in its own outline."""

import math
from collections import defaultdict
from typing import NamedTuple

import numpy as np

from ballotscore.election import Floats, Race
from ballotscore.sources.shapes import Outline

_TILES = """
AK .  .  .  .  .  .  .  .  .  ME
.  .  .  .  .  WI .  .  .  VT NH
WA ID MT ND MN IL MI .  NY MA RI
OR NV WY SD IA IN OH PA NJ CT .
CA UT CO NE MO KY WV VA MD DE .
.  AZ NM KS AR TN NC SC DC .  .
.  .  .  OK LA MS AL GA .  .  .
HI .  .  TX .  .  .  .  FL .  .
"""
_GRID = {
    state: (x, y)
    for y, line in enumerate(_TILES.strip().splitlines())
    for x, state in enumerate(line.split())
    if state != "."
}
_COLUMNS, _ROWS, _STEP = 11, 8, 40
_SIZE = 1000  # outlines snap to a grid this wide, which thins them to what a screen can show


class Shape(NamedTuple):
    race: int | None
    path: str
    label: str = ""
    x: int = 0
    y: int = 0


class Plan(NamedTuple):
    office: str | None
    width: int
    height: int
    shapes: list[Shape]
    tiled: bool


def plans(races: list[Race], outlines: list[Outline]) -> list[Plan]:
    """A map for each office that can have one."""
    offices: dict[str | None, list[int]] = defaultdict(list)
    for place, race in enumerate(races):
        offices[race.office].append(place)
    found = []
    for office, places in offices.items():
        label = office if len(offices) > 1 else None
        plan = _outlined(label, set(places), outlines) or _tiled(label, places, races)
        found += [plan] if plan else []
    return found


def _tiled(office: str | None, places: list[int], races: list[Race]) -> Plan | None:
    """A state's first race takes its tile. Districts and second races go in rows below."""
    tiles: dict[str, int] = {}
    extras = []
    codes = {place: races[place].id.removesuffix(f" {races[place].office}") for place in places}
    for place in sorted(places, key=lambda place: len(races[place].name)):
        state = races[place].state
        if state in _GRID and state not in tiles and not codes[place].rpartition("-")[2].isdigit():
            tiles[state] = place
        else:
            extras.append(place)
    if len(extras) > min(len(tiles), 2 * _COLUMNS):
        return None
    cells = [(tiles.get(state), state, x, y * _STEP) for state, (x, y) in _GRID.items()]
    cells += [
        (place, codes[place][:5], n % _COLUMNS, (_ROWS + n // _COLUMNS) * _STEP + 12)
        for n, place in enumerate(sorted(extras))
    ]
    side = _STEP - 2
    shapes = [
        Shape(
            race, f"M{x * _STEP + 1} {y + 1}h{side}v{side}h-{side}z", label, x * _STEP + 20, y + 25
        )
        for race, label, x, y in cells
    ]
    return Plan(office, _COLUMNS * _STEP, cells[-1][3] + _STEP, shapes, True)


def _outlined(office: str | None, places: set[int], outlines: list[Outline]) -> Plan | None:
    """Drawn on the plane and filled even-odd, so the order in which rings wind cannot matter."""
    owners = [next((race for race in races if race in places), None) for races, _ in outlines]
    if all(owner is None for owner in owners):
        return None
    rings = [ring for _, each in outlines for ring in each]
    points = _project(np.concatenate(rings))
    points -= points.min(axis=0)
    grid = np.rint(points * (_SIZE / (points.max() or 1))).astype(int)
    pieces = iter(np.split(grid, np.cumsum([len(ring) for ring in rings])))
    shapes = [
        Shape(owner, "".join(_path(next(pieces)) for _ in each))
        for owner, (_, each) in zip(owners, outlines, strict=True)
    ]
    width, height = (grid.max(axis=0) + 1).tolist()
    return Plan(office, width, height, shapes, False)


def _project(points: Floats) -> Floats:
    x, y = points.T
    if np.abs(x).max() <= 360 and np.abs(y).max() <= 90:  # degrees, and not yet projected
        # A country that straddles the 180th meridian is narrower when counted from 0 to 360.
        x = min(x, x % 360, key=lambda each: round(float(np.ptp(each)), 6))
        x = x * math.cos(math.radians((y.min() + y.max()) / 2))
    return np.column_stack([x, -y])


def _path(ring: np.ndarray) -> str:
    steps = np.diff(ring, axis=0)
    moves = " ".join(map(str, steps[steps.any(axis=1)].ravel().tolist()))
    return f"M{ring[0, 0]} {ring[0, 1]}l{moves.replace(' -', '-')}z" if moves else ""
