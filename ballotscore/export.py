"""Tables as files, at full precision."""

import io
import json

import polars as pl
import polars.selectors as cs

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
    """By file name. A large table would outweigh all the pages as text, so it is Parquet."""
    if large:
        table.write_parquet(buffer := io.BytesIO(), statistics=False)
        return {f"{stem}.parquet": buffer.getvalue()}
    return {f"{stem}.csv": to_csv(table).encode(), f"{stem}.json": to_json(table).encode()}
