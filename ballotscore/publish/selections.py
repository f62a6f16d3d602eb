"""An election's selected forecasts, kept between builds.

Editing a subset, the wording or a template then reads no forecast file. They are stored as JSON
and plain arrays, so that loading them can run no code.
"""

import io
import json
from dataclasses import fields
from datetime import date
from pathlib import Path
from typing import Any
from zoneinfo import ZoneInfo

import numpy as np

from ballotscore.config.discover import address, find_configs
from ballotscore.config.load import Config
from ballotscore.election import (
    Change,
    Draws,
    Election,
    Forecaster,
    History,
    Race,
    Subset,
    VoteForecast,
)
from ballotscore.files import Fingerprints, walk
from ballotscore.publish import cache, disk
from ballotscore.selection.assemble import LATE_KEYS, Loaded, assemble, reassemble
from ballotscore.tabular.reader import Account, TableReader
from ballotscore.text.phrase import Phrase

_RECORDS = (
    Account,
    Change,
    Draws,
    Election,
    Forecaster,
    History,
    Phrase,
    Race,
    Subset,
    VoteForecast,
)
_KIND = "\0"


class Selections:
    def __init__(self, root: Path) -> None:
        self._folder = root / cache.FOLDER / "selections"
        self.inputs: dict[str, Fingerprints] = {}
        """The data files of each election that was assembled."""
        for gone in set(walk(self._folder)) - set(map(address, find_configs(root))):
            disk.remove(self._folder, gone)

    def assemble(self, reader: TableReader, config: Config) -> Loaded:
        files, path = reader.files, self._folder / address(config.name)
        early = {key: value for key, value in config.document.value.items() if key not in LATE_KEYS}
        key = cache.key(cache.software(), config.name, early)
        head, _, body = (cache.recall(path) or b"{}").partition(b"\n")
        if (kept := json.loads(head)).get("key") == key and files.still_match(kept["inputs"]):
            self.inputs[config.name] = kept["inputs"]
            return reassemble(reader, Loaded(config, *_thaw(body)))
        reader.used.clear()
        loaded = assemble(reader, config)
        inputs = {pattern: files.fingerprint(pattern) for pattern in sorted(reader.used)}
        body = _freeze([loaded.election, loaded.accounts, loaded.outlines, loaded.ignored])
        cache.keep(path, json.dumps({"key": key, "inputs": inputs}).encode() + b"\n" + body)
        self.inputs[config.name] = inputs
        return loaded


def _freeze(value: object) -> bytes:
    arrays = io.BytesIO()

    def plain(item: Any) -> dict[str, Any]:
        if isinstance(item, np.ndarray):
            np.save(arrays, item, allow_pickle=False)
            return {_KIND: "array"}
        if isinstance(item, date | ZoneInfo):
            return {_KIND: type(item).__name__, "text": str(item)}
        parts = {field.name: getattr(item, field.name) for field in fields(item)}
        return {_KIND: type(item).__name__, **parts}

    return json.dumps(value, default=plain).encode() + b"\n" + arrays.getvalue()


def _thaw(data: bytes) -> Any:
    stream = io.BytesIO(data)
    makers: dict[object, Any] = {record.__name__: record for record in _RECORDS} | {
        "array": lambda: np.load(stream, allow_pickle=False),  # they come in the order of writing
        "date": lambda text: date.fromisoformat(text),
        "ZoneInfo": lambda text: ZoneInfo(text),
    }

    def typed(item: dict[str, Any]) -> Any:
        kind = item.get(_KIND)
        return makers[item.pop(_KIND)](**item) if isinstance(kind, str) else item

    return json.loads(stream.readline(), object_hook=typed)
