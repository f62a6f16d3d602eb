"""reports/ holds generated files beside the user's own, and only ours are ever replaced or removed.

Its .gitignore is the record of which are ours: each path, under the hashes that we wrote there.
So the record outlives the cache, and git ignores exactly the generated files.
"""

import re
from collections.abc import Iterable, Mapping
from pathlib import Path

from ballotscore.errors import Problem, Problems
from ballotscore.files import digest
from ballotscore.publish import disk

_RECORD = ".gitignore"
_START, _END = "# >>> written by ballotscore; leave these lines as they are", "# <<< ballotscore"
_SHORT = 16
_GENERATED = b'<div class="bs-head">'


class Reports:
    def __init__(self, folder: Path) -> None:
        self.folder = folder
        self.found = disk.digests(folder)
        self._record = disk.read(folder, _RECORD) if self.found.pop(_RECORD, None) else b""
        self._own_lines, self._written = _parse(self._record)
        for path in [path for path in self.found if path.endswith(disk.PARTIAL)]:
            if re.search(r"(^|/)\.[^/]+\.\d+\.partial$", path):  # left by a build that was killed
                disk.remove(folder, path)
                del self.found[path]
        self.own = {
            path: found
            for path, found in self.found.items()
            if found[:_SHORT] not in self._written.get(_pattern(path), ())
        }
        """The user's files, and any of ours that they have edited."""

    def holds(self, files: Mapping[str, str]) -> bool:
        return all(self.found.get(path) == wanted for path, wanted in files.items())

    def has_own_home(self) -> bool:
        return "index.md" in self.own and _GENERATED not in disk.read(self.folder, "index.md")

    def update(self, wanted: Mapping[str, str], contents: Mapping[str, bytes]) -> int:
        """Make the generated files be `wanted` (hashes by path), and count those that changed."""
        changed = [path for path in wanted if self.found.get(path) != wanted[path]]
        self._check(changed, wanted)
        ours = {path: found for path, found in self.found.items() if path not in self.own}
        # Recorded before they are written, so that a build killed halfway still knows its own.
        self._write_record(ours, wanted)
        for path in ours.keys() - wanted.keys():
            disk.remove(self.folder, path)
            del self.found[path]
        for path in changed:
            disk.write_whole(f"{self.folder}/{path}", contents[path])
        self._write_record(wanted, wanted)
        self.found |= wanted
        self.own = {path: found for path, found in self.own.items() if path not in wanted}
        return len(changed)

    def _check(self, changed: list[str], wanted: Mapping[str, str]) -> None:
        clashes = [path for path in changed if path in self.own]
        clashes += [path for path in self.own if path.removesuffix(".md") + "/index.md" in wanted]
        problems = Problems()
        message = "a generated file needs this address, and this one is yours or has been edited."
        remedy = "Move it or delete it. To change a generated page, use `intro` or a template."
        problems.add_many((Problem(f"reports/{p}", message, remedy) for p in clashes), len(clashes))
        problems.raise_any()

    def _write_record(self, old: Mapping[str, str], new: Mapping[str, str]) -> None:
        lines = [self._own_lines.rstrip("\n")] if self._own_lines.strip() else []
        lines += [_START, *([] if lines else [f"/{_RECORD}"])]
        for path in sorted({*old, *new}):
            hashes = dict.fromkeys(each[path][:_SHORT] for each in (old, new) if path in each)
            lines += [f"# {' '.join(hashes)}", f"/{_pattern(path)}"]
        record = "\n".join([*lines, _END, ""]).encode(errors="surrogateescape")
        if record != self._record:
            disk.write_whole(self.folder / _RECORD, record)
            self._record = record


def all_generated(folder: Path, paths: Iterable[str]) -> bool:
    """Whether each of these is a file just as a build wrote it."""
    try:
        _, written = _parse(disk.read(folder, _RECORD))
        return all(
            digest(disk.read(folder, path))[:_SHORT] in written.get(_pattern(path), ())
            for path in paths
        )
    except OSError:
        return False


def _parse(record: bytes) -> tuple[str, dict[str, list[str]]]:
    """The user's own lines, and the hashes under each of our patterns."""
    text = record.decode(errors="surrogateescape").replace("\r\n", "\n")
    before, _, rest = text.partition(_START + "\n")
    block, _, after = rest.partition(_END + "\n")
    entries = re.findall(r"(?m)^# (.*)\n/(.*)$", block)
    return before + after, {path: hashes.split() for hashes, path in entries}


def _pattern(path: str) -> str:
    return re.sub(r"[\\*?\[]", r"\\\g<0>", path)
