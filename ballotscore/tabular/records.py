"""JSON as a grid: where its records are, and their fields as columns."""

import json
import re
from collections.abc import Iterator, Sequence
from typing import Any

import numpy as np
import polars as pl

from ballotscore import limits
from ballotscore.errors import InputError, listed, quoted, refuse, suggest
from ballotscore.tabular.grid import Grid, check_shape, is_figure
from ballotscore.text.names import fold

LINES = (".jsonl", ".ndjson")
_AS_WRITTEN = json.JSONDecoder(parse_float=str, parse_int=str, parse_constant=str)
_TWO_LINES = re.compile(r"\s*\{[^\n]*\}[ \t]*+(?:\n\s*+(\{)|\s*+$)")
"""A whole object on the first line, and then the start of another or the end of the text."""
_DEEPEST = 4


def is_json(suffix: str, text: str) -> bool:
    return suffix in (".json", *LINES) or bool(re.match(r'\s*((\[\s*)?\{\s*"|\[\s*\]\s*$)', text))


def is_json_lines(suffix: str, text: str) -> bool:
    return bool((first := _TWO_LINES.match(text)) and (first[1] or suffix in LINES))


def parse_json(path: str, text: str, line: int = 0, decoder: json.JSONDecoder | None = None) -> Any:
    try:
        return decoder.decode(text) if decoder else json.loads(text)
    except json.JSONDecodeError as error:
        found = quoted(text[error.pos : error.pos + 30])
        message = f"this is not valid JSON ({error.msg}) at {found}."
        place = f"{path}, line {line or error.lineno}"
        raise refuse(place, message, "Mend it there, or download the file again.") from error
    except RecursionError:
        message = "the JSON is nested past the limit of several hundred levels."
        raise refuse(path, message, "Export the records as a flat list.") from None
    except ValueError:
        raise refuse(path, "a number has thousands of digits.", "Shorten it.") from None


class Records:
    def __init__(self, path: str, text: str, records: str | None, suffix: str) -> None:
        self.path, self.size, self.numbers = path, len(text), None
        self._grids: dict[bool, Grid] = {}
        if is_json_lines("" if records else suffix, text):
            lines = {n: line for n, line in enumerate(text.split("\n"), 1) if line.strip()}
            self.root = [parse_json(path, line, n, _AS_WRITTEN) for n, line in lines.items()]
            self.numbers = None if records else list(lines)
        else:
            self.root = parse_json(path, text, decoder=_AS_WRITTEN)
        self.records, self.value = records, _follow(path, self.root, records)

    def parts(self) -> list[dict[str, str]]:
        paths = [".".join(steps) for steps in _lists(self.root, ())]
        # Without `records`, a mapping's only list is read, and need not be named.
        lone = [x for x in paths if "." not in x and isinstance(self.root, dict)]
        return [{}, *({"records": x} for x in paths if [x] != lone)]

    def grid(self, wanted: Sequence[str], span: tuple[int, int] | None = None) -> Grid:
        turned = _is_by_column(self.value, wanted)
        if turned not in self._grids:
            items = _turned(self.value) if turned else _items(self.path, self.value, self.records)
            self._grids[turned] = self._flatten(items)
        return self._grids[turned]

    def _flatten(self, items: list[Any]) -> Grid:
        numbers = self.numbers or list(range(1, len(items) + 1))
        unit, cells = "line" if self.numbers else "record", dict[str, list[str | None]]()
        for index, item in enumerate(items):
            if not isinstance(item, dict):
                message = f"{quoted(item)} stands where a record with named fields should."
                raise refuse(f"{self.path}, {unit} {numbers[index]}", message, "Check `records`.")
            pending = [("", item)]
            while pending:
                prefix, fields = pending.pop()
                for key, value in fields.items():
                    if isinstance(value, dict):
                        pending.append((f"{prefix}{key}.", value))
                    elif not isinstance(value, list) or _is_short_list(value):
                        if (column := cells.get(prefix + key)) is None:
                            check_shape(self.path, len(items), len(cells) + 1, self.size)
                            column = cells[prefix + key] = [None] * len(items)
                        column[index] = (
                            json.dumps(value) if isinstance(value, bool | list) else value
                        )
        try:
            columns = [pl.Series(name, values, dtype=pl.String) for name, values in cells.items()]
        except (UnicodeError, TypeError) as error:
            message = "a \\u escape stands for half of a character."
            raise refuse(self.path, message, "Export it again, as UTF-8.") from error
        return Grid(
            list(cells),
            columns,
            np.array(numbers, dtype=np.uint32),
            unit,
            preamble=self._preamble(),
        )

    def _preamble(self) -> str:
        """The texts that stand beside the records, such as when the file was made."""
        outer: list[Any] = list(self.root.values()) if isinstance(self.root, dict) else []
        if not any(isinstance(each, list) for each in outer) and not self.records:
            return ""
        inner = [x for each in outer if isinstance(each, dict) for x in each.values()]
        return " ".join(text for text in (*outer, *inner) if isinstance(text, str))


def _is_flat(values: Any) -> bool:
    return not any(isinstance(value, dict | list) for value in values)


def _is_short_list(values: list[Any]) -> bool:
    return 0 < len(values) <= limits.CANDIDATES and _is_flat(values)


def _holds_records(value: Any) -> bool:
    return isinstance(value, list) and bool(value) and isinstance(value[0], dict)


def _lists(value: Any, steps: tuple[str, ...]) -> Iterator[tuple[str, ...]]:
    """The path of each list of records, parents first."""
    samples = value[:20] if isinstance(value, list) else [value]
    fields = {k: v for each in samples if isinstance(each, dict) for k, v in each.items() if v}
    for key, inner in list(fields.items())[:30] if len(steps) < _DEEPEST else ():
        yield from [(*steps, key)] * _holds_records(inner)
        yield from _lists(inner, (*steps, key))


def _follow(path: str, value: Any, records: str | None) -> Any:
    parent = "parent"
    for step in records.split(".") if records else ():
        if _holds_records(value) and not step.isdigit():
            value = _children(path, value, step, parent)
        else:
            inside = dict(enumerate(value)) if isinstance(value, list) else value
            keys = {fold(str(key)): key for key in inside} if isinstance(inside, dict) else {}
            if fold(step) not in keys:
                raise _missing(path, step, [str(key) for key in keys.values()])
            value = inside[keys[fold(step)]]
        parent = step
    return value


def _missing(path: str, step: str, names: list[str]) -> InputError:
    remedy = f"{suggest(step, names)}At that level there are {listed(names) or 'no keys'}."
    return refuse(path, f"`records` names {quoted(step)}, which is not there.", remedy)


def _children(path: str, parents: list[Any], step: str, name: str) -> list[Any]:
    """The records inside each parent, with its fields. One that both have is `name`.field."""
    parents = [each for each in parents if isinstance(each, dict)]
    keys = {fold(key): key for each in parents for key in each}
    if fold(step) not in keys:
        raise _missing(path, step, list(keys.values()))
    inner = [each.get(keys[fold(step)]) or [] for each in parents]
    families = [each if isinstance(each, list) else [each] for each in inner]
    own = {
        key for family in families for child in family if isinstance(child, dict) for key in child
    }
    rows = sum(map(len, families))
    check_shape(path, rows, len(keys), rows)
    found = []
    for parent, family in zip(parents, families, strict=True):
        fields = {
            f"{name}.{key}" if key in own else key: value
            for key, value in parent.items()
            if key != keys[fold(step)]
        }
        found += [fields | child if isinstance(child, dict) else child for child in family]
    return found


def _is_by_column(value: Any, wanted: Sequence[str]) -> bool:
    """Whether a mapping holds columns, as pandas writes it, and not records."""
    if not isinstance(value, dict) or not value:
        return False
    if all(isinstance(each, list) and each and _is_flat(each) for each in value.values()):
        return len(set(map(len, value.values()))) == 1
    if not all(isinstance(each, dict) and _is_flat(each.values()) for each in value.values()):
        return False
    inner = dict.fromkeys(key for each in value.values() for key in each)
    names = set(map(fold, wanted))
    across, down = (len(names & set(map(fold, keys))) for keys in (value, inner))
    if across != down:
        return across > down
    return bool(inner) and (all(map(str.isdigit, inner)) or len(inner) > 2 * len(value))


def _turned(columns: dict[str, Any]) -> list[Any]:
    rows: dict[object, dict[str, Any]] = {}
    for name, cells in columns.items():
        for key, cell in cells.items() if isinstance(cells, dict) else enumerate(cells):
            rows.setdefault(key, {"key": str(key)})[name] = cell
    return list(rows.values())


def _items(path: str, value: Any, records: str | None) -> list[Any]:
    """The list of records. A mapping of records gives each one the field `key`."""
    fields = value if isinstance(value, dict) else {}
    if isinstance(fields.get("columns"), list) and isinstance(fields.get("data"), list):
        value = (
            [fields["columns"], *fields["data"]] if not _holds_records(fields["data"]) else value
        )
    if isinstance(value, list):
        if value and all(isinstance(row, list) for row in value) and _is_flat(value[0]):
            return [dict(zip(map(str, value[0]), row, strict=False)) for row in value[1:]]
        return value
    lists = [key for key, item in fields.items() if _holds_records(item)]
    lists = lists or [key for key, item in fields.items() if item == []]
    if len(lists) == 1 and not records:
        return list(fields[lists[0]])
    if fields and all(isinstance(item, dict) for item in fields.values()):
        return [{"key": key, **item} for key, item in fields.items()]
    if len(fields) > 1 and all(isinstance(x, str) and is_figure(x) for x in fields.values()):
        return [{"key": key, "value": value} for key, value in fields.items()]
    remedy = f"Set `records` to the list's dotted path. The keys here are {listed(fields)}."
    raise refuse(path, "it is not clear where the list of records is.", remedy)
