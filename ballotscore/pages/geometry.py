"""Where each race is drawn: as a tile of its geography's map, or in its own outline."""

import math
from collections import defaultdict
from typing import NamedTuple

import numpy as np

from ballotscore.election import Floats, Race
from ballotscore.sources.shapes import Outline

_STEP = 40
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

    @property
    def races(self) -> list[int]:
        return [shape.race for shape in self.shapes if shape.race is not None]


def plans(races: list[Race], outlines: list[Outline], tiles: str) -> list[Plan]:
    """A map for each office that can have one."""
    offices: dict[str | None, list[int]] = defaultdict(list)
    for index, race in enumerate(races):
        offices[race.office].append(index)
    rows = enumerate(map(str.split, tiles.strip().splitlines()))
    grid = {code: (x, y) for y, row in rows for x, code in enumerate(row) if code != "."}
    found = []
    for office, indices in offices.items():
        label = office if len(offices) > 1 else None
        plan = _outlined(label, set(indices), outlines) or _tiled(label, indices, races, grid)
        found += [plan] if plan else []
    return found


def _tiled(
    office: str | None, indices: list[int], races: list[Race], grid: dict[str, tuple[int, int]]
) -> Plan | None:
    """A region's first race takes its tile. Districts and second races go in rows below."""
    if not grid:
        return None
    columns, rows = (max(axis) + 1 for axis in zip(*grid.values(), strict=True))
    tiles: dict[str, int] = {}
    extras = []
    codes = {index: races[index].id.removesuffix(f" {races[index].office}") for index in indices}
    for index in sorted(indices, key=lambda index: len(races[index].name)):
        region = races[index].region
        if region in grid and region not in tiles and not codes[index].rpartition("-")[2].isdigit():
            tiles[region] = index
        else:
            extras.append(index)
    if len(extras) > min(len(tiles), 2 * columns):
        return None
    cells = [(tiles.get(region), region, x, y * _STEP) for region, (x, y) in grid.items()]
    cells += [
        (index, codes[index][:5], n % columns, (rows + n // columns) * _STEP + 12)
        for n, index in enumerate(sorted(extras))
    ]
    side = _STEP - 2
    square = f"h{side}v{side}h-{side}z"
    shapes = [
        Shape(race, f"M{x * _STEP + 1} {y + 1}{square}", label, x * _STEP + 20, y + 25)
        for race, label, x, y in cells
    ]
    return Plan(office, columns * _STEP, cells[-1][3] + _STEP, shapes, True)


def _outlined(office: str | None, indices: set[int], outlines: list[Outline]) -> Plan | None:
    """Drawn on the plane and filled even-odd, so the order in which rings wind cannot matter."""
    owners = [next((race for race in races if race in indices), None) for races, _ in outlines]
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
