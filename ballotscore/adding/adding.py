"""`add`: work out a file's block, try it, and only then write it."""

import os
import tempfile
from collections.abc import Mapping, Sequence
from pathlib import Path
from typing import NamedTuple

from ballotscore import limits
from ballotscore.adding.choices import Ask, Choices
from ballotscore.adding.new_election import new_election
from ballotscore.adding.new_forecaster import new_forecaster
from ballotscore.adding.staging import stage
from ballotscore.config.discover import find_configs, new_config
from ballotscore.config.load import load_config
from ballotscore.errors import quoted, refuse
from ballotscore.files import Files
from ballotscore.selection.assemble import Loaded
from ballotscore.tabular.reader import TableReader


class Added(NamedTuple):
    config: str
    """The path of the config."""
    block: str
    reasons: list[str]
    files: list[str]
    """Those that were saved in the project."""
    loaded: Loaded


def add(
    root: Path,
    election: str,
    given: Sequence[str],
    name: str | None,
    options: Mapping[str, Sequence[str]],
    ask: Ask | None,
) -> Added:
    """Without `name`, the file holds the results of a new election."""
    [(election, path)] = (find_configs if name else new_config)(root, election).items()
    with tempfile.TemporaryDirectory() as scratch:
        staged = stage(root, given, f"data/{election}", Path(scratch))
    reader = TableReader(Files(root, extra=staged.new))
    choices = Choices(
        given[0] if not given[1:] and "sha256" not in staged.keys else staged.keys["file"],
        options,
        ask,
    )
    old = reader.files.read(path, limits.CONFIG_BYTES) if name else None
    if name:
        tried = new_forecaster(
            reader, load_config(reader.files, election, path), staged, name, choices
        )
    else:
        tried = new_election(reader, election, path, staged, choices)
    if ((root / path).read_bytes() if (root / path).exists() else None) != old:
        raise refuse(path, "the config was changed meanwhile.", "Run the command again.")
    saved = {file: data for file, data in staged.new.items() if not (root / file).exists()}
    for file, data in {**saved, path: tried.text.encode()}.items():
        try:
            _write((root / file).resolve(), data)
        except OSError as error:
            message = f"it cannot be written: {quoted(error.strerror)}."
            raise refuse(file, message, "Check the folder's permissions.") from error
    return Added(path, tried.block, list(dict.fromkeys(choices.reasons)), list(saved), tried.loaded)


def _write(file: Path, data: bytes) -> None:
    """Whole or not at all."""
    file.parent.mkdir(parents=True, exist_ok=True)
    (draft := file.with_name(f".{file.name}.{os.getpid()}")).write_bytes(data)
    if file.exists():
        draft.chmod(file.stat().st_mode)
    draft.replace(file)
