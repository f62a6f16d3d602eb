"""A file's cells as text, and where in it the table starts and ends."""

import re
from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from itertools import islice, zip_longest
from typing import NamedTuple

import numpy as np
import polars as pl
from numpy.typing import NDArray

from ballotscore import limits
from ballotscore.errors import refuse
from ballotscore.text.names import fold, plain

LOOK = 100
"""How many rows at the top may be titles, and how many at the bottom may be notes."""

Row = Sequence[str | None]

_LABEL = re.compile(
    r"(?i)(grand )?totals?:?$|\w+:$"
    r"|(data |last )?(sources?|notes?|quelle|fuente|credits?|updated|generated|exported)\b.*:"
)
_SUM = re.compile(r"(?i)summe|sum|gesamt")  # any of them may be a place too
_MARK = re.compile(r"[#*†]+\s|[*†]++\S+\s+\S+\s|©|```")


@dataclass(frozen=True)
class Grid:
    """The rows below the header, under the header's names."""

    header: list[str]
    columns: list[pl.Series]
    """Strings, or categories in a large file."""
    lines: NDArray[np.uint32]
    unit: str = "line"
    """What `lines` counts: the line of a text, the row of a sheet, or a record."""
    header_line: int | None = None
    overflow: pl.Series | None = None
    """Cells beyond the header's last column."""
    notes: tuple[tuple[int, str], ...] = ()
    """The line and first cell of each row that was left out below the table."""
    short: tuple[tuple[int, int], ...] = ()
    """The line of each row that has lost a cell, and how many it has."""
    title: str = ""
    preamble: str = ""
    """All text above the header, or beside a list of records."""


class Header(NamedTuple):
    row: int
    """Its index among the first rows; of two rows, the second's."""
    found: int
    """How many of the wanted names it holds."""
    names: tuple[str, ...]
    title: str
    """The last row above it that has one cell."""
    preamble: str


def check_shape(path: str, rows: int, columns: int, held: int) -> None:
    """Refuse a table before it is laid out. `held` is the most cells that its file spells out."""
    if columns > limits.COLUMNS:
        message = f"it has {columns:,} columns or more, and the limit is {limits.COLUMNS:,}."
        raise refuse(path, message, "Leave out the columns that are not needed.")
    if rows * columns - held > limits.GAPS:
        raise refuse(
            path,
            f"its {rows:,} rows and {columns:,} columns are mostly gaps, and the limit is "
            f"{limits.GAPS:,} gaps.",
            "Delete stray cells far from the table, and give every row the same fields.",
        )


def column_key(name: str) -> str:
    """The key under which a header matches the config: `Dem Votes` is `dem_votes`."""
    return fold(name.replace("_", " "))


def _filled(row: Row) -> list[str]:
    return [cell for cell in row if cell and not cell.isspace()]


def is_figure(cell: str) -> bool:
    figure = r"[\s<>+−$€£-]*\d*[.,]?\d[\d.,/ ]*(e[+-]?\d+|in \d+)?\s*[%¢c€]?\s*"
    return bool(re.fullmatch(figure, cell if cell.isascii() else plain(cell), re.I))


def find_header(rows: Sequence[Row], wanted: Sequence[str]) -> Header:
    """The first row with most `wanted` names, or else the first that is as wide as most rows.

    Two rows make one header, if that gives more of the names or mends blank or repeated ones.
    """
    keys = set(map(column_key, wanted))
    best = _most_names(rows, keys)
    pairs = [] if keys and best[1] == len(keys) else list(map(_two_rows, [(), *rows], rows))
    if (double := _most_names(pairs, keys))[1] > best[1]:
        return _header(rows, *double, pairs[double[0]])
    if best[1] or not rows:
        return _header(rows, *best, rows[best[0]] if rows else ())
    widths = [len(_filled(row)) for row in rows]
    usual = Counter(width for width in widths if width).most_common(1)
    # pandas and R leave the header of their row numbers blank.
    widths = [n + (n > 1 and not row[0]) for n, row in zip(widths, rows, strict=True)]
    index = next((i for i, width in enumerate(widths) if usual and width >= usual[0][0]), 0)
    if _is_title(rows[index : index + 4]):
        index += 2
    for last in (index, index - 1, index + 1):
        if 0 < last < len(rows) - 1 and _mends(
            rows[last - 1], rows[last], pairs[last], rows[last + 1]
        ):
            return _header(rows, last, 0, pairs[last])
    return _header(rows, index, 0, rows[index])


def _is_title(rows: Sequence[Row]) -> bool:
    """A title with a comma can be as wide as the table. A blank row and the header then follow."""
    figures = [any(map(is_figure, _filled(row))) for row in rows[2:]]
    return figures == [False, True] and not _filled(rows[1]) and len(_filled(rows[2])) > 1


def _header(rows: Sequence[Row], index: int, found: int, names: Row) -> Header:
    titles = [cells[0].strip() for cells in map(_filled, rows[:index]) if len(cells) == 1]
    preamble = " ".join(cell.strip() for row in rows[:index] for cell in _filled(row))
    return Header(index, found, tuple(x or "" for x in names), "".join(titles[-1:]), preamble)


def _most_names(rows: Sequence[Row], keys: set[str]) -> tuple[int, int]:
    best = (0, 0)
    for index, cells in enumerate(map(_filled, rows if keys else ())):
        found = len(keys.intersection(map(column_key, cells)))
        if found > best[1] and len(cells) > 1:  # a lone cell is a title, whatever it says
            best = index, found
            if found == len(keys):
                break
    return best


def _two_rows(top: Row, bottom: Row) -> list[str]:
    """A group's name runs on over the blank cells to its right, as when they were merged."""
    names, group = [], ""
    for above, below in zip_longest(top, bottom) if _filled(top[1:]) else ():
        above, below = (above or "").strip(), (below or "").strip()
        names.append(f"{above or group} {below}".strip() if below and below != above else above)
        group = (above or group) if below else ""
    return names


def _mends(top: Row, bottom: Row, names: Sequence[str], data: Row) -> bool:
    """Whether only both rows together name every column of figures once."""
    if any(map(is_figure, _filled(bottom))) or not any(map(is_figure, _filled(data))):
        return False
    used = [index for index, cell in enumerate(data) if cell and cell.strip()]
    named = [
        {column_key(row[n] or "") for n in used if n < len(row)} - {""}
        for row in (top, bottom, names)
    ]
    return max(len(named[0]), len(named[1])) < len(named[2]) == len(used)


def below_header(
    header: Header, body: pl.DataFrame, lines: NDArray[np.uint32], unit: str, at: int
) -> Grid:
    """The table in `body`, less any notes under it. A column past the header's is overflow."""
    names = [name.strip() for name in header.names]
    end, notes = _end_of_table(body)
    columns = body.head(end).get_columns()
    overflow = columns[len(names)] if len(columns) > len(names) else None
    below = tuple((int(lines[index]), text) for index, text in notes)
    return Grid(
        names,
        columns[: len(names)],
        lines[:end],
        unit,
        at,
        overflow,
        below,
        title=header.title,
        preamble=header.preamble,
    )


def _end_of_table(body: pl.DataFrame) -> tuple[int, list[tuple[int, str]]]:
    """How many rows the table has, and the index and first cell of each note below it.

    A row of several cells is data unless it is labelled as a total or a source. A lone cell may
    be a race with nothing filled in yet, so it is data too, until one reads as a remark.
    """
    end, tail = 0, []
    for index, cells in islice(_upwards(body), LOOK):
        label = cells[0].strip()
        total = _LABEL.match(label) or (_SUM.fullmatch(label) and _adds_up(body, index))
        if len(cells) > 1 and not total:
            end = index + 1
            break
        tail.append((index, cells))
    else:
        end = tail[-1][0] if len(tail) == LOOK else 0
    tail.reverse()
    for count, (index, cells) in enumerate(tail):
        if len(cells) > 1 or _is_remark(cells[0].strip(), after_gap=index > end):
            return end, [(below, note[0].strip()) for below, note in tail[count:]]
        end = index + 1
    return end, []


def _adds_up(body: pl.DataFrame, index: int) -> bool:
    """Whether a cell of this row is the sum of the column above it, by either decimal mark."""
    for column in body.head(index + 1).cast(pl.String):
        for text in (column.str.replace_all(r"[,.\s]", ""), column.str.replace(",", ".")):
            numbers = text.cast(pl.Float64, strict=False).fill_null(0).to_numpy()
            if np.count_nonzero(numbers) > 2 and np.isclose(numbers.sum(), 2 * numbers[-1]):
                return True
    return False


def _upwards(body: pl.DataFrame) -> Iterator[tuple[int, list[str]]]:
    """The index and cells of each row that is not blank, from the last to the first."""
    end, size = body.height, 4
    while end:
        start = max(end - size, 0)
        rows = body.slice(start, end - start)
        # Excel may save a million empty rows, too many to look at one by one.
        if any(column.null_count() < len(column) for column in rows):
            for index, row in zip(range(end - 1, -1, -1), reversed(rows.rows()), strict=False):
                if cells := _filled(row):
                    yield index, cells
        end, size = start, min(size * 4, 4096)


def _is_remark(text: str, *, after_gap: bool) -> bool:
    words = len(text.split())
    sentence = words >= 3 and bool(re.search(r"[\w)]{3}\.$", text))
    apart = after_gap and (words >= 4 or ":" in text)
    return sentence or apart or bool(_LABEL.match(text) or _MARK.match(text))
