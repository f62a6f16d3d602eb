"""Writes that happen whole or not at all."""

import ctypes
import os
import shutil
import sys
from collections.abc import Iterator
from contextlib import suppress
from pathlib import Path

from ballotscore.files import digest

PARTIAL = ".partial"


def walk(folder: Path) -> Iterator[str]:
    """The path of every file below `folder`, relative to it.

    A link to nowhere, such as the lock that Emacs leaves beside an open file, is not a file.
    """
    waiting = [""]
    while waiting:
        prefix, entries = waiting.pop(), []
        with suppress(FileNotFoundError, NotADirectoryError):
            entries = list(os.scandir(f"{folder}/{prefix}"))
        waiting += (f"{prefix}{entry.name}/" for entry in entries if entry.is_dir())
        yield from (prefix + entry.name for entry in entries if entry.is_file())


def read(folder: Path, path: str) -> bytes:
    # Thousands of files pass through here, and a Path for each costs more than reading it.
    with open(f"{folder}/{path}", "rb", buffering=0) as file:  # noqa: PTH123
        return file.read()


def digests(folder: Path) -> dict[str, str]:
    found = {}
    for path in sorted(walk(folder)):
        with suppress(FileNotFoundError):  # an editor's temporary file, gone since the walk
            found[path] = digest(read(folder, path))
    return found


def write(path: str, data: bytes) -> None:
    os.makedirs(path.rpartition("/")[0], exist_ok=True)  # noqa: PTH103
    with open(path, "wb") as file:  # noqa: PTH123
        file.write(data)


def write_whole(path: Path | str, data: bytes) -> None:
    folder, name = os.path.split(path)
    partial = f"{folder}/.{name}.{os.getpid()}{PARTIAL}"
    try:
        write(partial, data)
        os.replace(partial, path)  # noqa: PTH105
    except OSError as error:
        with suppress(OSError):
            Path(partial).unlink()
        raise OSError(error.errno, error.strerror, str(path)) from error


def link(source: str, target: str) -> None:
    os.makedirs(os.path.dirname(target), exist_ok=True)  # noqa: PTH103, PTH120
    try:
        os.link(source, target)
    except OSError:  # a file system without hard links
        shutil.copyfile(source, target)


def remove(folder: Path, path: str) -> None:
    """Delete a file, and the folders that this leaves empty."""
    target = folder / path
    target.unlink(missing_ok=True)
    while (target := target.parent) != folder and target.is_dir() and not any(target.iterdir()):
        target.rmdir()


def swap_in(new: Path, target: Path) -> None:
    """Put the folder `new` in the place of `target`: in one step, where the system can."""
    target.mkdir(exist_ok=True)
    if not _exchange(new, target):
        for path in set(walk(target)) - set(walk(new)):
            remove(target, path)
        for path in walk(new):
            write_whole(target / path, read(new, path))
    shutil.rmtree(new, ignore_errors=True)  # the new site is in place, whatever is left here


def _exchange(a: Path, b: Path) -> bool:
    if sys.platform == "win32":
        return False
    system, here, swap = ctypes.CDLL(None), -100, 2
    if hasattr(system, "renameat2"):  # Linux
        return not system.renameat2(here, bytes(a), here, bytes(b), swap)
    return hasattr(system, "renamex_np") and not system.renamex_np(bytes(a), bytes(b), swap)
