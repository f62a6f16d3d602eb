"""Tables as files, at full precision."""

import gzip
import io
import json
from collections.abc import Callable

import polars as pl
import polars.selectors as cs

DOWNLOAD_BYTES = 25_000_000
_TIME = "%Y-%m-%dT%H:%M:%S%.fZ"


def to_csv(table: pl.DataFrame) -> str:
    """A name that a spreadsheet would run as a formula gets a leading apostrophe."""
    safe = cs.string().str.replace(r"^(\s*[=+\-@]|[\t\r])", "'$1")
    return table.with_columns(safe).write_csv(datetime_format=_TIME)


def to_json(table: pl.DataFrame) -> str:
    """A list of records. JSON has no infinity, so that is the string "-inf" or "inf"."""
    table = table.with_columns(cs.datetime().dt.to_string(_TIME))
    infinite = [c.name for c in table if c.dtype == pl.Float64 and c.is_infinite().any()]
    if not infinite:
        return table.write_json() + "\n"
    rows = table.with_columns(cs.date().cast(pl.String)).to_dicts()
    for row in rows:
        row |= {name: str(row[name]) for name in infinite if abs(row[name] or 0) == float("inf")}
    return json.dumps(rows, ensure_ascii=False, separators=(",", ":")) + "\n"


def as_downloads(table: pl.DataFrame, stem: str, *, large: bool = False) -> dict[str, bytes]:
    """By file name. A `large` table would outweigh all the pages as text, so it is Parquet.

    One that passes the limit as CSV is gzipped, and one that passes it as JSON has no JSON.
    """
    if large:
        return _parts(table, stem, "parquet", _parquet)
    if len(text := to_csv(table).encode()) > DOWNLOAD_BYTES:
        return _parts(table, stem, "csv.gz", _gzipped)
    files, keys = {f"{stem}.csv": text}, table.height * len("".join(table.columns))
    if len(text) + keys <= DOWNLOAD_BYTES:
        files[f"{stem}.json"] = to_json(table).encode()
    return {name: data for name, data in files.items() if len(data) <= DOWNLOAD_BYTES}


def _parquet(table: pl.DataFrame) -> bytes:
    table.write_parquet(buffer := io.BytesIO(), statistics=False)
    return buffer.getvalue()


def _gzipped(table: pl.DataFrame) -> bytes:
    return gzip.compress(to_csv(table).encode(), compresslevel=3, mtime=0)


def _parts(
    table: pl.DataFrame, stem: str, suffix: str, write: Callable[[pl.DataFrame], bytes]
) -> dict[str, bytes]:
    """One file, or as many numbered ones as keep each within the limit."""
    parts, rows = [write(table)], table.height
    while rows > 1 and (largest := max(map(len, parts))) > DOWNLOAD_BYTES:
        rows = max(1, rows * DOWNLOAD_BYTES * 9 // 10 // largest)
        parts = list(map(write, table.iter_slices(rows)))
    return {f"{stem}{f'-{n}' * bool(parts[1:])}.{suffix}": x for n, x in enumerate(parts, 1)}
