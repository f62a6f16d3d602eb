"""From a map file's coordinates to a plane, with far territories moved in below the mainland."""

import numpy as np

from ballotscore.election import Bools, Floats

Rings = list[Floats]
_NEAR = 0.02
_STRETCH = 1.3
"""A territory is far if it would make the map this much wider or taller."""
_INSET = 0.28
"""The most of the mainland's width that a far territory takes."""


def project(shapes: list[Rings], needed: Bools) -> list[Rings]:
    """With y running down. A shape that is not `needed`, away from the mainland, is left empty."""
    x, y = np.concatenate([ring for rings in shapes for ring in rings]).T
    if np.abs(x).max() > 360 or np.abs(y).max() > 90:  # not degrees, so projected already
        return [[ring * (1, -1) for ring in rings] for rings in shapes]
    # A country that straddles the 180th meridian is narrower when counted from 0 to 360.
    if np.ptp(x % 360) < np.ptp(x) - 1e-6:
        shapes = [[np.column_stack([r[:, 0] % 360, r[:, 1]]) for r in rings] for rings in shapes]
    main, *far = _territories(np.array([_box(rings) for rings in shapes]), needed)
    found: list[Rings] = [[] for _ in shapes]
    frame, left = np.zeros(4), 0.0
    for members in (main, *far):
        whole = _box([ring for index in members for ring in shapes[index]])
        flat = {index: [_albers(ring, whole) for ring in shapes[index]] for index in members}
        box, scale, shift = (
            _box([ring for rings in flat.values() for ring in rings]),
            1.0,
            0 * frame[:2],
        )
        if members is main:
            frame, left = box, box[0]
        else:
            width = frame[2] - frame[0]
            scale = min(1.0, _INSET * width / max(*(box[2:] - box[:2]), 1e-9))
            shift = np.array([left, frame[3] + width / 100]) - box[:2] * scale
            left += (box[2] - box[0]) * scale + width / 40
        for index, rings in flat.items():
            found[index] = [ring * scale + shift for ring in rings]
    return found


def _box(rings: Rings) -> Floats:
    points = np.concatenate(rings)
    return np.concatenate([points.min(axis=0), points.max(axis=0)])


def _around(boxes: Floats) -> Floats:
    return np.concatenate([boxes[:, :2].min(axis=0), boxes[:, 2:].max(axis=0)])


def _grown(boxes: Floats, free: Bools, start: int) -> Bools:
    """The free shapes that can be reached from one of them without crossing open sea."""
    members = np.arange(len(boxes)) == start
    while True:
        box = _around(boxes[members])
        reach = _NEAR * (box[2:] - box[:2]).max()
        near = free & ((boxes[:, :2] <= box[2:] + reach) & (boxes[:, 2:] >= box[:2] - reach)).all(
            axis=1
        )
        if (near <= members).all():
            return np.asarray(members)
        members |= near


def _territories(boxes: Floats, needed: Bools) -> list[list[int]]:
    """The mainland with what lies near it, and then each far territory that is needed."""
    centres = (boxes[:, :2] + boxes[:, 2:]) / 2
    middle = np.abs(centres - np.median(centres[needed], axis=0)).sum(axis=1).argmin()
    main = _grown(boxes, np.ones(len(boxes), dtype=bool), int(middle))
    if main.mean() < 0.6:  # islands, with no mainland
        return [list(range(len(boxes)))]
    frame, free, far = _around(boxes[main]), ~main, []
    while (free & needed).any():
        members = _grown(boxes, free, int((free & needed).argmax()))
        free &= ~members
        both = _around(np.vstack([frame, boxes[members]]))
        if (both[2:] - both[:2] > _STRETCH * (frame[2:] - frame[:2])).any():
            far.append(np.flatnonzero(members).tolist())
        else:
            main |= members
    return [np.flatnonzero(main).tolist(), *far]


def _albers(ring: Floats, box: Floats) -> Floats:
    """The equal-area conic projection, with its parallels a sixth inside the box (Snyder 1987)."""
    first, second = np.sin(np.radians(box[1] + (box[3] - box[1]) * np.array([1, 5]) / 6))
    cone = (first + second) / 2
    east, north = np.radians(ring[:, 0] - (box[0] + box[2]) / 2), np.radians(ring[:, 1])
    if abs(cone) < 1e-3:  # about the equator, the cone is a cylinder
        return np.column_stack([east, -np.sin(north)])
    radius = np.sqrt(np.maximum(1 + first * second - 2 * cone * np.sin(north), 0)) / cone
    return np.column_stack([radius * np.sin(cone * east), radius * np.cos(cone * east)])
