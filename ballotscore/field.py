"""How much of a large field a site compares and draws. Pairs grow with the square of its size."""

from collections.abc import Collection, Iterator, Sequence
from itertools import combinations
from typing import TypeVar

SMALL = 20
"""Up to this many forecasters, a page shows every pair, and a chart or a row shows everyone."""
FOREMOST = 10
"""Of more, it shows this many."""
COMPARISONS = 2_000
"""Up to this many pairs times subsets, the site tests every one of them for luck."""
T = TypeVar("T")


def pairs(field: Sequence[T], front: Collection[T] | None = None) -> Iterator[tuple[T, T]]:
    """Each pair in the field's order: all of them, or only those with someone of `front`."""
    if front is None:
        yield from combinations(field, 2)
        return
    leading = [index for index, each in enumerate(field) if each in front]
    for index, a in enumerate(field):
        later = range(index + 1, len(field)) if a in front else (n for n in leading if n > index)
        yield from ((a, field[other]) for other in later)
