"""YAML as plain text values with their lines.

YAML's own typing reads NO as false, 06037 as 3103 and 19:00 as 1140, and keeps the last of two
equal keys. Here every scalar stays text until a model types it, and a repeated key is an error.
"""

import re
from dataclasses import dataclass
from functools import reduce
from operator import getitem
from typing import Any

import yaml

from ballotscore import limits
from ballotscore.errors import Problems, quoted, refuse

KeyPath = tuple[str | int, ...]
_LOADER = getattr(yaml, "CBaseLoader", yaml.BaseLoader)
_SPACING = re.compile(r"(?:^|(?<=[\r\n:,-]))[ \xa0]+")


@dataclass(frozen=True)
class Document:
    file: str
    value: Any
    lines: dict[KeyPath, int]

    def at(self, path: KeyPath) -> Any:
        return reduce(getitem, path, self.value)

    def place(self, *path: str | int) -> str:
        """The file and line of a key, or of the nearest key above it that is written."""
        while path and path not in self.lines:
            path = path[:-1]
        return f"{self.file}, line {self.lines.get(path, 1)}"


def plain_spaces(text: str) -> str:
    """Text copied from a web page has no-break spaces where YAML needs plain ones."""
    return _SPACING.sub(lambda found: found[0].replace("\xa0", " "), text)


def parse_document(file: str, text: str, problems: Problems | None = None) -> Document:
    """Faults that leave the rest readable go to `problems`, if it is given."""
    text = plain_spaces(text)
    faults = Problems() if problems is None else problems
    reader = _Reader(file, faults)
    try:
        value = reader.document(text)
    except yaml.YAMLError as error:
        mark = getattr(error, "problem_mark", None)
        # libyaml gives the place of a forbidden character in bytes.
        line = mark.line if mark else text.encode().count(b"\n", 0, getattr(error, "position", 0))
        found = "".join(text.splitlines()[line : line + 1])
        reason = getattr(error, "problem", None) or getattr(error, "reason", "")
        remedy = _remedy(found, reason)
        message = f"this is not valid YAML ({reason}): {quoted(found.strip())}."
        raise refuse(f"{file}, line {line + 1}", message, remedy) from error
    if problems is None:
        faults.raise_any()
    return Document(file, value, reader.lines)


def _remedy(line: str, reason: str) -> str:
    if "alias" in reason:
        return "The alias has no anchor above it. If it is a name, put it in quotes."
    if "\t" in line:
        return "Indent with spaces, not tabs."
    if line.startswith("```"):
        return "Remove the ``` lines around the config."
    if "escape" in reason or "hexdecimal" in reason:  # libyaml's own spelling
        return "Write a path with /, and put any other \\ in single quotes."
    return (
        "Check the indentation and brackets here and just above, and put quotes around "
        "a value that holds any of : # { } [ ] or starts with one of > * & % @."
    )


class _Reader:
    def __init__(self, file: str, problems: Problems) -> None:
        self.file, self.problems, self.values = file, problems, 0
        self.lines: dict[KeyPath, int] = {}

    def document(self, text: str) -> Any:
        depth = 0
        for event in yaml.parse(text, _LOADER):  # first, since composing has no limit of depth
            depth += isinstance(event, yaml.CollectionStartEvent)
            depth -= isinstance(event, yaml.CollectionEndEvent)
            self.check_size(event, depth - 1)
        documents = list(yaml.compose_all(text, _LOADER))
        for other in (each for each in documents[1:] if each.value):
            remedy = "Keep one election in each file, and remove the --- line."
            raise refuse(self.place(other), "a second YAML document starts here.", remedy)
        return self.read(documents[0], ()) if documents else None

    def place(self, node: Any) -> str:
        return f"{self.file}, line {node.start_mark.line + 1}"

    def check_size(self, node: Any, depth: int) -> None:
        if depth > limits.CONFIG_DEPTH:
            message = f"the config is nested deeper than the limit of {limits.CONFIG_DEPTH} levels."
            raise refuse(self.place(node), message, "Remove the extra brackets or indentation.")
        if self.values > limits.CONFIG_VALUES:
            message = f"the config expands past the limit of {limits.CONFIG_VALUES:,} values."
            raise refuse(self.place(node), message, "Use fewer aliases, or `defaults` instead.")

    def read(self, node: Any, path: KeyPath) -> Any:
        self.values += 1 + len(node.value) // 100
        self.check_size(node, len(path))
        if isinstance(node, yaml.ScalarNode):
            return None if not node.style and node.value in ("", "~", "null") else node.value
        if isinstance(node, yaml.SequenceNode):
            items = dict(enumerate(node.value))
            self.lines |= {(*path, n): item.start_mark.line + 1 for n, item in items.items()}
            return [self.read(item, (*path, n)) for n, item in items.items()]
        pairs = self.pairs(node, len(path))
        self.lines |= {(*path, key): line for key, (line, _) in pairs.items()}
        return {key: self.read(child, (*path, key)) for key, (_, child) in pairs.items()}

    def pairs(self, node: Any, depth: int) -> dict[str, tuple[int, Any]]:
        """Each key's line and value, with those that `<<` merges in."""
        self.values += len(node.value)
        self.check_size(node, depth)
        found: dict[str, tuple[int, Any]] = {}
        merged: list[Any] = []
        for name, child in node.value:
            if not isinstance(name.value, str):
                remedy = "If it is a name that starts with { or [, put it in quotes."
                raise refuse(self.place(name), "a list or mapping stands for a key.", remedy)
            parts = child.value if isinstance(child, yaml.SequenceNode) else [child]
            if (key := name.value.strip()) == "<<" and all(
                isinstance(p, yaml.MappingNode) for p in parts
            ):
                merged += parts
            elif key in found:
                message = f"the key {quoted(key)} is already on line {found[key][0]}."
                self.problems.add(self.place(name), message, "Keep one, or rename the other.")
            else:
                found[key] = name.start_mark.line + 1, child
        for part in merged:
            found |= {k: v for k, v in self.pairs(part, depth + 1).items() if k not in found}
        return found
