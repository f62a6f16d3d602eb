"""The file inside a zip or a gzip."""

import gzip
import io
import lzma
import re
import zipfile
import zlib
from contextlib import suppress
from pathlib import PurePosixPath
from typing import NamedTuple

from ballotscore import limits
from ballotscore.errors import InputError, listed, quoted, refuse, suggest

DAMAGE = (
    zipfile.BadZipFile,
    zlib.error,
    lzma.LZMAError,
    OSError,
    EOFError,
    RuntimeError,
    ValueError,
)
"""What the standard library raises on a damaged archive."""
_WORKBOOK_PARTS = {"xl/workbook.xml", "xl/workbook.bin", "mimetype"}


class Unpacked(NamedTuple):
    data: bytes
    suffix: str
    member: str | None


def unpack(path: str, data: bytes, member: str | None) -> Unpacked:
    name, inner = path.lower(), None
    try:
        if data.startswith(b"PK\x03\x04"):
            archive = zipfile.ZipFile(io.BytesIO(data))
            if not _WORKBOOK_PARTS & set(archive.namelist()):
                info = _choose(path, archive, member)
                _check_size(path, info.file_size)
                data, inner = archive.read(info), _tidy(info.filename)
                name = inner.lower()
        if data.startswith(b"\x1f\x8b"):
            data, name = _gunzip(path, data), name.removesuffix(".gz")
        if data.startswith(b"PK\x03\x04"):
            parts = zipfile.ZipFile(io.BytesIO(data)).infolist()
            _check_size(path, sum(part.file_size for part in parts))
    except DAMAGE as error:
        message = f"the archive cannot be unpacked: {quoted(error)}."
        raise refuse(path, message, "Download it again, or unpack it yourself.") from error
    return Unpacked(data, PurePosixPath(name).suffix, inner)


def _gunzip(path: str, data: bytes) -> bytes:
    # Measure before keeping anything, so that an oversized file never fills the memory.
    _check_size(path, int.from_bytes(data[-4:], "little"), unless_under=len(data) * 1100)
    _check_size(path, gzip.GzipFile(fileobj=io.BytesIO(data)).seek(limits.FILE_BYTES + 1))
    return gzip.decompress(data)


def _check_size(path: str, size: int, unless_under: float = float("inf")) -> None:
    """`unless_under` is the most that the file could hold: a claim above it is just damage."""
    if limits.FILE_BYTES < size <= unless_under:
        message = f"it unpacks to more than the limit of {limits.FILE_BYTES:,} bytes."
        raise refuse(path, message, "Split it, or leave out what is not needed.")


def _tidy(name: str) -> str:
    return re.sub(r"[/\\]+", "/", name)


def _members(archive: zipfile.ZipFile) -> dict[str, zipfile.ZipInfo]:
    return {
        _tidy(info.filename): info
        for info in archive.infolist()
        if not info.is_dir() and not re.search(r"(^|/)(__MACOSX|\.\w)", info.filename)
    }


def members_of(data: bytes) -> list[str]:
    """The files in a zip. A workbook, or anything else, has none."""
    with suppress(*DAMAGE):
        if data.startswith(b"PK\x03\x04"):
            names = list(_members(zipfile.ZipFile(io.BytesIO(data))))
            return [] if _WORKBOOK_PARTS & set(names) else names
    return []


def _choose(path: str, archive: zipfile.ZipFile, member: str | None) -> zipfile.ZipInfo:
    members = _members(archive)
    end = _tidy(member or "").casefold()
    whole = [name for name in members if f"/{name.casefold()}".endswith(f"/{end}")]
    exact = [name for name in whole if name.casefold() == end]
    found = exact or whole or [name for name in members if name.casefold().endswith(end)]
    if len(found) != 1:
        raise _no_single_member(path, member, found, list(members))
    return members[found[0]]


def _no_single_member(
    path: str, member: str | None, found: list[str], names: list[str]
) -> InputError:
    if not member:
        message = f"the zip holds {len(names)} files."
    elif found:
        message = f"{len(found)} files in the zip end with {quoted(member)}."
    else:
        message = f"no file in the zip ends with {quoted(member)}."
    hint = "" if found else suggest(member or "", [name.rpartition("/")[2] for name in names])
    return refuse(path, message, f"{hint}Set `member` to one of {listed(found or names, 30)}.")
