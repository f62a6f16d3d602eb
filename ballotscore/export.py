"""Tables as CSV and JSON, at full precision."""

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
