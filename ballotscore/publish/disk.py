"""Writes that happen whole or not at all."""

import ctypes
import os
import shutil
import sys
from collections.abc import Collection, Iterable
from contextlib import suppress
from pathlib import Path

from ballotscore.files import digest, walk

PARTIAL = ".partial"


def read(folder: Path, path: str) -> bytes:
    # Thousands of files pass through here, and a Path for each costs more than reading it.
    with open(f"{folder}/{path}", "rb", buffering=0) as file:  # noqa: PTH123
        return file.read()


def digests(folder: Path, paths: Iterable[str] | None = None) -> dict[str, str]:
    found = {}
    for path in sorted(walk(folder) if paths is None else paths):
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
        shutil.copy2(source, target)


def remove(folder: Path, path: str) -> None:
    """Delete a file, and the folders that this leaves empty."""
    target = folder / path
    target.unlink(missing_ok=True)
    while (target := target.parent) != folder and target.is_dir() and not any(target.iterdir()):
        target.rmdir()


def swap_in(
    new: Path, target: Path, made: Collection[str], old: Collection[str], kept: Iterable[str]
) -> None:
    """Put the folder `new` in the place of `target`: in one step, where the system can.

    The files `made` replace those in `old`. The `kept` names at the top of `target` stay. What is
    left at `new` is of no more use.
    """
    target.mkdir(exist_ok=True)
    swapped = False
    if sys.platform != "win32" and new.stat().st_dev == target.stat().st_dev:
        for name in kept:
            _carry(target, new, name, old)
        shutil.copymode(target, new)
        swapped = _exchange(new, target)
    if not swapped:
        for path in set(old) - set(made):
            remove(target, path)
        for path in made:
            write_whole(target / path, read(new, path))


def _carry(source: Path, target: Path, path: str, old: Collection[str]) -> None:
    """As it is: a repository needs its empty folders, its links and its modes."""
    if (source / path).is_symlink():
        (target / path).symlink_to((source / path).readlink())
    elif (source / path).is_dir():
        (target / path).mkdir(exist_ok=True)
        for name in os.listdir(source / path):  # noqa: PTH208
            _carry(source, target, f"{path}/{name}", old)
        shutil.copystat(source / path, target / path)
    elif path not in old and not (target / path).exists():
        link(f"{source}/{path}", f"{target}/{path}")


def _exchange(a: Path, b: Path) -> bool:
    system, here, swap = ctypes.CDLL(None), -100, 2
    if hasattr(system, "renameat2"):  # Linux
        return not system.renameat2(here, bytes(a), here, bytes(b), swap)
    return hasattr(system, "renamex_np") and not system.renamex_np(bytes(a), bytes(b), swap)
