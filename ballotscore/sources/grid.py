"""A file's cells as text, and where in it the table starts and ends."""

import re
from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np
import polars as pl
from numpy.typing import NDArray

from ballotscore.names import fold

LOOK = 100
"""How many rows at the top may be titles, and how many at the bottom may be notes."""

_NOTE = re.compile(
    r"(?i)[#*†©]+\s|©|(sources?|notes?|quelle|fuente|credits?|updated|generated|exported)\b.*:"
    r"|(grand )?(totals?|sum|summe|gesamt|percentage):?$"
)
_PROSE = re.compile(r": |(\S+\s+){5}|\w{4}\.$|^[#*†(]")


@dataclass(frozen=True)
class Grid:
    """The rows below the header, under the header's names."""

    header: list[str]
    columns: list[pl.Series]
    lines: NDArray[np.uint32]
    unit: str = "line"
    """What `lines` counts: the line of a text, the row of a sheet, or a record."""
    header_line: int | None = None
    overflow: pl.Series | None = None
    """Cells beyond the header's last column."""
    notes: int = 0
    """Rows of notes that were left out below the table."""


def find_header(rows: Sequence[Sequence[str | None]], wanted: Sequence[str]) -> tuple[int, int]:
    """The header's place among the first rows, and how many `wanted` names it holds."""
    keys = set(map(fold, wanted))
    best = (0, 0, 0)
    for place, row in enumerate(rows if keys else ()):
        filled = [fold(cell) for cell in row if cell and cell.strip()]
        if found := len(keys.intersection(filled)):
            best = max(best, (found, -place, len(filled)))
        if found == len(keys) and len(filled) > 1:
            return place, found
    if best[0] and best[2] > 1:
        return -best[1], best[0]
    widths = [sum(bool(cell and cell.strip()) for cell in row) for row in rows]
    usual = Counter(width for width in widths if width).most_common(1)
    return next((i for i, width in enumerate(widths) if usual and width >= usual[0][0]), 0), 0


def below_header(
    header: Sequence[str | None], body: pl.DataFrame, lines: NDArray[np.uint32], unit: str, at: int
) -> Grid:
    """The table in `body`, less any notes under it. A column past the header's is overflow."""
    names = [(cell or "").strip() for cell in header]
    end, notes = _end_of_table(body)
    columns = body.head(end).get_columns()
    overflow = columns[len(names)] if len(columns) > len(names) else None
    return Grid(names, columns[: len(names)], lines[:end], unit, at, overflow, notes)


def _end_of_table(body: pl.DataFrame) -> tuple[int, int]:
    """Notes are the last rows, if each is labelled as one or is a lone remark."""
    end, notes = body.height, 0
    while end and notes < LOOK:
        cells = [cell.strip() for cell in body.row(end - 1) if cell and cell.strip()]
        if len(cells) > 1 and not _NOTE.match(cells[0]) and not _is_sentence(body.row(end - 1)):
            break
        notes += bool(cells)
        end -= 1
    # A lone cell straight under the table may be a race with nothing filled in yet.
    rows = body.slice(end, LOOK).rows()
    for last, row in enumerate(rows, end):
        cells = [cell.strip() for cell in row if cell and cell.strip()]
        if len(cells) != 1 or _NOTE.match(cells[0]) or _PROSE.search(cells[0]):
            return last, notes - (last - end)
    return end + len(rows), 0


def _is_sentence(row: Sequence[str | None]) -> bool:
    """Whether a row is prose that its own commas split, as an unquoted note is."""
    cells = [cell for cell in row if cell]
    spaced = all(cell.startswith(" ") for cell in cells[1:])
    numbers = any(re.fullmatch(r"\s*[$]?[\d.,]*[.,]\d+%?\s*", cell) for cell in cells)
    return spaced and not numbers and len(cells[0].split()) > 3 and len(cells) < len(row) - 1
