"""What earlier builds made, keyed on content. Anything missing or damaged is simply made again."""

import json
import os
import sys
from contextlib import suppress
from functools import cache
from pathlib import Path
from typing import TYPE_CHECKING

from ballotscore.bundled import PACKAGE
from ballotscore.files import digest, walk
from ballotscore.publish import disk

if TYPE_CHECKING:
    from jinja2 import BytecodeCache

FOLDER = ".ballotscore"


def key(*parts: object) -> str:
    return digest(json.dumps(parts).encode())


@cache
def installed() -> list[str]:
    """Every library's name and version, from the names of their folders."""
    return sorted(found.name for entry in sys.path for found in Path(entry).glob("*.dist-info"))


@cache
def software() -> str:
    code = [digest(disk.read(PACKAGE, p)) for p in sorted(walk(PACKAGE)) if p.endswith(".py")]
    return key(code, installed(), sys.version)


def recall(path: Path) -> bytes | None:
    with suppress(OSError):
        checksum, _, data = path.read_bytes().partition(b"\n")
        if checksum == digest(data).encode():
            return data
    return None


def keep(path: Path, data: bytes) -> None:
    with suppress(OSError):  # a cache that cannot be written only costs time
        disk.write_whole(path, digest(data).encode() + b"\n" + data)


def per_user(name: str, version: object) -> Path:
    """The place for what depends only on versions, and so serves all of a user's projects."""
    from platformdirs import user_cache_path

    folder = user_cache_path("ballotscore") / "private"
    with suppress(OSError):
        folder.mkdir(mode=0o700, parents=True, exist_ok=True)
    return folder / f"{key(version)[:16]}-{name}"


def compiled_templates(words: object = None) -> "BytecodeCache | None":
    """Jinja2 checks each against its source, but not the settings or words compiled into it."""
    from jinja2 import FileSystemBytecodeCache

    folder = per_user("templates", [software(), words])
    with suppress(OSError):
        folder.mkdir(exist_ok=True)
    return FileSystemBytecodeCache(str(folder)) if os.access(folder, os.W_OK) else None
