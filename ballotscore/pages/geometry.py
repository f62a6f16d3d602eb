"""Where each race is drawn: in its own outline, as its region's tile, or in its region's block."""

import math
from collections import defaultdict
from typing import NamedTuple

import numpy as np

from ballotscore.election import Race, Region
from ballotscore.geography.projection import project
from ballotscore.sources.shapes import Outline
from ballotscore.text.names import natural

Grid = dict[str, tuple[int, int]]
MOST_DRAWN = 2_500
"""More tiles than this are too small to see, and outweigh the rest of the page."""
_STEP = 40
_CELL = 10
_ROW = 26
"""Cells across a map of blocks."""
_SIZE = 1000  # outlines snap to a grid this wide, which thins them to what a screen can show


class Shape(NamedTuple):
    race: int | None
    path: str
    label: str = ""
    x: int = 0
    y: int = 0


class Label(NamedTuple):
    region: Region
    text: str
    x: int
    y: int


class Plan(NamedTuple):
    office: str | None
    kind: str
    """Outlines, tiles, or blocks that are placed as on the map (placed) or in rows (blocks)."""
    width: int
    height: int
    shapes: list[Shape]
    labels: tuple[Label, ...] = ()

    @property
    def races(self) -> list[int]:
        return [shape.race for shape in self.shapes if shape.race is not None]


def plans(races: list[Race], outlines: list[Outline], grid: Grid, first: list[str]) -> list[Plan]:
    """A map for each office, starting with the `first` ones."""
    offices: dict[str | None, list[int]] = defaultdict(list, {office: [] for office in first})
    for index, race in enumerate(races):
        offices[race.office].append(index)
    found = []
    for office, indices in offices.items():
        plan = _outlined(set(indices), outlines) or _tiled(indices, races, grid)
        if not plan and 1 < len(indices) <= MOST_DRAWN:
            plan = _grouped(indices, races, grid)
        found += [plan._replace(office=office if len(offices) > 1 else None)] if plan else []
    return found


def _square(x: int, y: int, side: int) -> str:
    return f"M{x} {y}h{side}v{side}h-{side}z"


def tiles(grid: Grid, owners: dict[str, int], extras: list[tuple[int, str]]) -> Plan:
    """A tile for each region, and the labelled `extras` in rows below."""
    columns, rows = (max(axis) + 1 for axis in zip(*grid.values(), strict=True))
    cells = [(owners.get(region), region, x, y * _STEP) for region, (x, y) in grid.items()]
    cells += [
        (index, label, n % columns, (rows + n // columns) * _STEP + 12)
        for n, (index, label) in enumerate(extras)
    ]
    shapes = [
        Shape(race, _square(x * _STEP + 1, y + 1, _STEP - 2), label, x * _STEP + 20, y + 25)
        for race, label, x, y in cells
    ]
    return Plan(None, "tiles", columns * _STEP, cells[-1][3] + _STEP, shapes)


def _tiled(indices: list[int], races: list[Race], grid: Grid) -> Plan | None:
    """A region's first race takes its tile. A few districts and second races can go below."""
    owners: dict[str, int] = {}
    extras = []
    for index in sorted(indices, key=lambda index: len(races[index].name)):
        race = races[index]
        code, region = race.id.removesuffix(f" {race.office}"), race.region and race.region.code
        if region in grid and region not in owners and not code.rpartition("-")[2].isdigit():
            owners[region] = index
        else:
            extras.append((index, code[:5]))
    fits = owners and len(extras) <= min(len(owners), 22)
    return tiles(grid, owners, sorted(extras)) if fits else None


def _grouped(indices: list[int], races: list[Race], grid: Grid) -> Plan:
    groups: dict[Region | None, list[int]] = defaultdict(list)
    for index in indices:
        groups[races[index].region].append(index)
    placed = len(groups) > 9 and all(region and region.code in grid for region in groups)
    line = 0 if set(groups) == {None} else 2 * _CELL + 2 if placed else _CELL + 3
    across = {region: _across(region, len(own), placed=placed) for region, own in groups.items()}
    sizes = {
        region: (across[region] * _CELL, line + math.ceil(len(own) / across[region]) * _CELL)
        for region, own in groups.items()
    }
    corners = _as_on_the_map(sizes, grid) if placed else _in_rows(sizes)
    shapes, labels = [], []
    for region, (x, y) in corners.items():
        if region:
            name = region.name if len(region.name) < 2 * _ROW else f"{region.name[: 2 * _ROW]}…"
            labels.append(Label(region, region.code if placed else name, x, y + line - 4))
        for n, index in enumerate(groups[region]):
            row, column = divmod(n, across[region])
            shapes.append(
                Shape(index, _square(x + column * _CELL, y + line + row * _CELL, _CELL - 1))
            )
    width, height = (max(corners[key][axis] + sizes[key][axis] for key in sizes) for axis in (0, 1))
    return Plan(None, "placed" if placed else "blocks", width, height, shapes, tuple(labels))


def _across(region: Region | None, races: int, *, placed: bool) -> int:
    """Cells across a block, which is at least as wide as its label."""
    if placed:
        return max(3, math.floor(math.sqrt(races * 0.8)))
    if not region:
        return min(races, max(math.ceil(math.sqrt(races * 4)), 10))
    return max(
        min(math.ceil(math.sqrt(races * 1.5)), _ROW), min(math.ceil(len(region.name) * 0.56), _ROW)
    )


Corners = dict[Region | None, tuple[int, int]]


def _as_on_the_map(sizes: Corners, grid: Grid) -> Corners:
    """Each column is as wide as its widest block, and each row as tall as its tallest."""
    cells = {region: grid[region.code] for region in sizes if region}
    starts = []
    for axis in (0, 1):
        extents = [0] * (1 + max(cell[axis] for cell in cells.values()))
        for region, cell in cells.items():
            extents[cell[axis]] = max(extents[cell[axis]], sizes[region][axis] + 6)
        starts.append(np.cumsum([0, *extents]).tolist())
    return {region: (starts[0][x], starts[1][y]) for region, (x, y) in cells.items()}


def _in_rows(sizes: Corners) -> Corners:
    corners, x, y, bottom = {}, 0, 0, 0
    for region in sorted(sizes, key=lambda each: (not each, natural(each.name if each else ""))):
        width, height = sizes[region]
        if x and x + width > (_ROW + 4) * _CELL:
            x, y = 0, bottom + 8
        corners[region] = x, y
        x, bottom = x + width + _CELL, max(bottom, y + height)
    return corners


def _outlined(indices: set[int], outlines: list[Outline]) -> Plan | None:
    """Filled even-odd, so the order in which rings wind cannot matter."""
    owners = [next((race for race in races if race in indices), None) for races, _ in outlines]
    if all(owner is None for owner in owners):
        return None
    flat = project([rings for _, rings in outlines], np.array([bool(own) for own, _ in outlines]))
    rings = [ring for each in flat for ring in each]
    points = np.concatenate(rings)
    points -= points.min(axis=0)
    grid = np.rint(points * (_SIZE / (points.max() or 1))).astype(int)
    pieces = iter(np.split(grid, np.cumsum([len(ring) for ring in rings])))
    shapes = [
        Shape(owner, "".join(_path(next(pieces)) for _ in each))
        for owner, each in zip(owners, flat, strict=True)
        if each
    ]
    width, height = (grid.max(axis=0) + 1).tolist()
    return Plan(None, "outlines", width, height, shapes)


def _path(ring: np.ndarray) -> str:
    steps = np.diff(ring, axis=0)
    moves = " ".join(map(str, steps[steps.any(axis=1)].ravel().tolist()))
    return f"M{ring[0, 0]} {ring[0, 1]}l{moves.replace(' -', '-')}z" if moves else ""
