"""A project's input files: found, read and hashed once in a run."""

import glob
import hashlib
import os
import re
from collections.abc import Iterator
from contextlib import suppress
from fnmatch import fnmatchcase
from pathlib import Path, PurePath

from ballotscore import limits
from ballotscore.errors import InputError, quoted, refuse

RACE = "{race}"
Fingerprints = dict[str, dict[str, str]]
"""For each pattern, the hash of each file that it matches."""


def digest(data: bytes) -> str:
    return hashlib.sha256(data).hexdigest()


def walk(folder: Path, *, hidden: bool = True) -> Iterator[str]:
    """The path of every file below `folder`, relative to it.

    A link to nowhere, such as the lock that Emacs leaves beside an open file, is not a file.
    """
    waiting = [""]
    while waiting:
        prefix, entries = waiting.pop(), []
        with suppress(FileNotFoundError, NotADirectoryError):
            entries = [x for x in os.scandir(f"{folder}/{prefix}") if hidden or x.name[0] != "."]
        waiting += (f"{prefix}{entry.name}/" for entry in entries if entry.is_dir())
        yield from (prefix + entry.name for entry in entries if entry.is_file())


def decode(data: bytes, encoding: str | None = None) -> str:
    from bs4.dammit import UnicodeDammit

    if encoding:
        return data.decode(encoding).removeprefix("\ufeff")
    usual = ["utf-8", "windows-1252", "latin-1"]
    return (data and UnicodeDammit(data, user_encodings=usual).unicode_markup) or ""


def race_in(pattern: str, path: str) -> str | None:
    """The part of `path` that stands where `pattern` says {race}."""
    wildcards = {r"\*\*/": "(?:.*/)?", r"\*": "[^/]*?", r"\?": "[^/]"}
    before, _, after = re.sub(
        "|".join(map(re.escape, wildcards)),
        lambda found: wildcards[found[0]],
        re.escape(PurePath(pattern).as_posix()),
    ).partition(re.escape(RACE))
    after = after.replace(re.escape(RACE), "(?P=race)")
    match = re.fullmatch(f"{before}(?P<race>[^/]+?){after}", path, re.IGNORECASE)
    return match[1] if match else None


def _either_case(letter: re.Match[str]) -> str:
    return f"[{letter[0].lower()}{letter[0].upper()}]"


class Files:
    """Paths are as the config writes them, starting at the project's folder."""

    def __init__(
        self, root: Path, *, keep: bool = True, extra: dict[str, bytes] | None = None
    ) -> None:
        """Without `keep`, a file that is only hashed is not held in memory.

        `extra` files count as if they were in the project already.
        """
        self.root, self._keep, self._extra = root, keep, extra or {}
        self._bytes = dict(self._extra)
        self._digests: dict[str, str] = {}

    def exists(self, path: str) -> bool:
        return path in self._extra or (self.root / path).exists()

    def matching(self, pattern: str) -> list[str]:
        extra = [path for path in self._extra if fnmatchcase(path, pattern.replace(RACE, "*"))]
        return sorted({*extra, *self._on_disk(pattern)})

    def _on_disk(self, pattern: str) -> list[str]:
        if os.path.isfile(self.root / pattern):  # noqa: PTH113 - false for any unusable name
            return [PurePath(pattern).as_posix()]
        wild = pattern.replace(RACE, "*")
        if "*" in wild:  # so that *.csv takes in AZ.CSV on every system
            wild = re.sub(r"(?i)[a-z](?=[a-z]{0,7}$)", _either_case, wild)
        found = glob.glob(wild, root_dir=self.root, recursive=True)  # noqa: PTH207
        return sorted(
            PurePath(path).as_posix()
            for path in found
            # Excel leaves a lock file, ~$name, beside a workbook that is open.
            if (self.root / path).is_file() and not PurePath(path).name.startswith("~$")
        )

    def read(self, path: str, limit: int = limits.FILE_BYTES) -> bytes:
        if path not in self._bytes:
            try:
                if (size := (self.root / path).stat().st_size) > limit:
                    message = f"the file holds {size:,} bytes, and the limit is {limit:,}."
                    raise refuse(path, message, "Split it, or leave out what is not needed.")
                self._bytes[path] = (self.root / path).read_bytes()
            except OSError as error:
                message = f"the file cannot be read: {quoted(error.strerror)}."
                raise refuse(path, message, "Check its name and permissions.") from error
        return self._bytes[path]

    def digest(self, path: str) -> str:
        if path not in self._digests:
            unread = path not in self._bytes
            self._digests[path] = digest(self.read(path))
            if unread and not self._keep:
                del self._bytes[path]
        return self._digests[path]

    def fingerprint(self, pattern: str) -> dict[str, str]:
        return {path: self.digest(path) for path in self.matching(pattern)}

    def still_match(self, fingerprints: Fingerprints) -> bool:
        try:
            return all(self.fingerprint(pattern) == old for pattern, old in fingerprints.items())
        except InputError:
            return False

    def public_name(self, path: str) -> str:
        """A path fit to publish: one outside the project shows only its last part."""
        full = Path(os.path.normpath(self.root / path))
        inside = full.is_relative_to(self.root)
        return full.relative_to(self.root).as_posix() if inside else full.name
