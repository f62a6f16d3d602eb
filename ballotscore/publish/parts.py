"""The generated files, in parts that are each made again only if their inputs have changed."""

from collections.abc import Mapping
from pathlib import Path
from typing import NotRequired, TypedDict

from ballotscore.files import Files, Fingerprints, digest
from ballotscore.pages.summary import Content, Rendered, Summary
from ballotscore.publish import cache
from ballotscore.publish.reports import Reports


class Part(TypedDict):
    key: str
    """A hash of what it was made from, apart from the data files in `inputs`."""
    inputs: Fingerprints
    files: dict[str, str]
    """The hash of each output."""
    summary: NotRequired[Summary]
    races: NotRequired[tuple[str, dict[str, str]]]
    """A hash of all that the race pages were made from but the subsets, and `Rendered.races`."""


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

    def put(self, name: str, files: Mapping[str, Content]) -> None:
        self._pending[name] = files

    def race_pages(self, name: str, basis: str) -> dict[str, str]:
        """The last `Rendered.races`, if it had this basis, less any page that has been touched."""
        part = self._old.get(name)
        if not part or (races := part.get("races", ("", {})))[0] != basis:
            return {}
        files, found = part["files"], self._reports.found
        touched = {x.rpartition("/")[0] for x in files if found.get(x) != files[x]}
        return {x: key for x, key in races[1].items() if x.rpartition("/")[0] not in touched}

    def put_election(self, name: str, made: Rendered, inputs: Fingerprints, basis: str) -> None:
        kept = {path.rpartition("/")[0] for path in made.races.keys() - made.files.keys()}
        old = self._old[name]["files"] if kept else {}
        self.put(name, made.files)
        self.records[name].update(
            {
                "files": {x: hashed for x, hashed in old.items() if x.rpartition("/")[0] in kept},
                "inputs": inputs,
                "summary": made.summary,
                "races": (basis, made.races),
            }
        )

    def wanted(self) -> dict[str, str]:
        """The hash of every generated file."""
        for name, files in self._pending.items():
            made = {path: data() if callable(data) else data for path, data in files.items()}
            self.records[name]["files"] |= {path: digest(data) for path, data in made.items()}
            self.contents |= made
        self._pending.clear()
        return {path: d for part in self.records.values() for path, d in part["files"].items()}

    def replace(self, path: str, data: bytes) -> None:
        self.contents[path] = data
        for part in self.records.values():
            if path in part["files"]:
                part["files"][path] = digest(data)
