"""The generated files, in parts that are each made again only if their inputs have changed."""

from collections.abc import Mapping
from pathlib import Path
from typing import NotRequired, TypedDict

from ballotscore.files import Files, Fingerprints, digest
from ballotscore.pages.summary import Content, Summary
from ballotscore.publish import cache
from ballotscore.publish.reports import Reports


class Part(TypedDict):
    key: str
    """A hash of what it was made from, apart from the data files in `inputs`."""
    inputs: Fingerprints
    files: dict[str, str]
    """The hash of each output."""
    summary: NotRequired[Summary]


class Parts:
    def __init__(self, root: Path, reports: Reports, old: Mapping[str, Part]) -> None:
        self.files, self._reports, self._old = Files(root, keep=False), reports, old
        self._pending: dict[str, Mapping[str, Content]] = {}
        self.records: dict[str, Part] = {}
        self.contents: dict[str, bytes] = {}
        """The files of the parts that were made again, once `wanted` has waited for them."""

    def is_stale(self, name: str, made_from: object) -> bool:
        """Keep the part from the last build, or else open a new record for `put` to fill."""
        key, part = cache.key(made_from), self._old.get(name)
        same = part and part["key"] == key and self._reports.holds(part["files"])
        if part and same and self.files.still_match(part["inputs"]):
            self.records[name] = part
            return False
        self.records[name] = Part(key=key, inputs={}, files={})
        return True

    def put(self, name: str, files: Mapping[str, Content]) -> Part:
        self._pending[name] = files
        return self.records[name]

    def wanted(self) -> dict[str, str]:
        """The hash of every generated file."""
        for name, files in self._pending.items():
            made = {path: data() if callable(data) else data for path, data in files.items()}
            self.records[name]["files"] = {path: digest(data) for path, data in made.items()}
            self.contents |= made
        self._pending.clear()
        return {path: d for part in self.records.values() for path, d in part["files"].items()}

    def replace(self, path: str, data: bytes) -> None:
        self.contents[path] = data
        for part in self.records.values():
            if path in part["files"]:
                part["files"][path] = digest(data)
