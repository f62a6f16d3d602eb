"""A market's price from its order book, and which of very many prices can matter."""

from collections.abc import Sequence

import numpy as np
import polars as pl

from ballotscore.config.models import Forecasts
from ballotscore.election import Bools, Floats, Ints
from ballotscore.errors import Problems
from ballotscore.tabular.numbers import ODDS, read_cells
from ballotscore.tabular.table import Table

MINUTES = 15
"""In every time zone, a day ends with one of these periods."""
_CENT = 0.01 + 1e-9
_WIDEST = 0.9
"""A book with a wider spread is as good as empty."""
_AT_ONCE = 250_000


def midpoints(book: Floats, unit: str) -> Floats:
    """An empty or crossed book has no price. One side gives one only where it leaves no room."""
    bid, ask = np.hsplit(book[:, ::-1] if unit in ODDS else book, 2)
    bids, asks = bid > 0, (ask > 0) & (ask < 1)
    bid, ask = np.where(bids, bid, 0), np.where(asks, ask, 1)
    widest = np.where(bids & asks, _WIDEST, _CENT)
    return np.where((bid <= ask + 1e-9) & (ask - bid <= widest), (bid + ask) / 2, np.nan)


def closing_rows(
    table: Table,
    spec: Forecasts,
    whose: Sequence[str | None],
    prices: Sequence[str],
    race: Ints,
    times: Ints,
    cutoff: int,
) -> Bools:
    """Each contract's last price in each period, and before the cut-off. Faulty rows stay too."""
    kept = np.ones(len(table), dtype=bool)
    for start in range(0, len(table), _AT_ONCE):
        rows, faults = np.arange(start, min(start + _AT_ONCE, len(table))), Problems()
        part = table.take(rows)
        cells = (read_cells(part, x, spec.unit, faults, stands_for=spec.stands_for) for x in prices)
        p = np.column_stack([each.values for each in cells])
        priced = ~np.isnan(midpoints(p, spec.unit) if spec.columns.bid else p)
        keys = [race[rows], part.file, times[rows] // (MINUTES * 60_000_000), times[rows] > cutoff]
        keys += [*priced.T, *(part.coded(name).codes for name in whose if name)]
        frame = pl.DataFrame({str(n): key for n, key in enumerate([times[rows], *keys])})
        last = frame.select(pl.col("0") == pl.col("0").max().over(frame.columns[1:]))
        kept[rows] = last.to_series().to_numpy() | bool(faults.found)
    return kept
