"""YAML as plain text values with their lines.

YAML's own typing reads NO as false, 06037 as 3103 and 19:00 as 1140, and keeps the last of two
equal keys. Here every scalar stays text until a model types it, and a repeated key is an error.
"""

import re
from collections.abc import Iterator
from dataclasses import dataclass
from functools import reduce
from operator import getitem
from typing import Any

import yaml

from ballotscore import limits
from ballotscore.errors import InputError, Problems, quoted, refuse

KeyPath = tuple[str | int, ...]
_LOADER = getattr(yaml, "CBaseLoader", yaml.BaseLoader)
_SPACING = re.compile(r"(?:^|(?<=[\r\n:,-]))[ \xa0]+")


@dataclass
class _Node:
    value: Any
    lines: dict[KeyPath, int]
    """The line of everything below this node."""
    size: int = 0
    """How many values it stands for, which an alias to it adds again."""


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


def parse_document(file: str, text: str, problems: Problems | None = None) -> Document:
    """Faults that leave the rest readable go to `problems`, if it is given."""
    # Text copied from a web page has no-break spaces where YAML needs plain ones.
    text = _SPACING.sub(lambda found: found[0].replace("\xa0", " "), text)
    faults = Problems() if problems is None else problems
    try:
        node = _Reader(file, yaml.parse(text, _LOADER), faults).document()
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
    return Document(file, node.value, node.lines)


def _remedy(line: str, reason: str) -> str:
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
    def __init__(self, file: str, events: Iterator[Any], problems: Problems) -> None:
        self.file = file
        self.events = events
        self.anchors: dict[str, _Node] = {}
        self.values = 0
        self.problems = problems

    def document(self) -> _Node:
        node = _Node(None, {})
        for count, event in enumerate(e for e in self.events if isinstance(e, yaml.NodeEvent)):
            another = self.node(event, 0)
            if count == 0:
                node = another
            elif another.value is not None:
                remedy = "Keep one election in each file, and remove the --- line."
                raise self.refusal(event, "a second YAML document starts here.", remedy)
        return node

    def place(self, event: Any) -> str:
        return f"{self.file}, line {event.start_mark.line + 1}"

    def refusal(self, event: Any, message: str, remedy: str) -> InputError:
        return refuse(self.place(event), message, remedy)

    def node(self, event: Any, depth: int) -> _Node:
        before = self.values
        if isinstance(event, yaml.AliasEvent):
            if event.anchor not in self.anchors:
                message = f"the alias {quoted(f'*{event.anchor}')} has no anchor above it."
                raise self.refusal(event, message, "If it is a name, put it in quotes.")
            node = self.anchors[event.anchor]
            self.values += node.size
            self.check_size(event, depth + max(map(len, node.lines), default=0))
            return node
        self.values += 1 + len(getattr(event, "value", "")) // 100
        self.check_size(event, depth)
        if isinstance(event, yaml.ScalarEvent):
            empty = not event.style and event.value in ("", "~", "null")
            node = _Node(None if empty else event.value, {})
        elif isinstance(event, yaml.SequenceStartEvent):
            node = _Node([], {})
            for item in self.until(yaml.SequenceEndEvent):
                child = self.node(item, depth + 1)
                _adopt(node, len(node.value), child, item.start_mark.line + 1)
                node.value.append(child.value)
        else:
            node = self.mapping(depth)
        node.size = self.values - before
        if event.anchor:
            self.anchors[event.anchor] = node
        return node

    def check_size(self, event: Any, depth: int) -> None:
        if depth > limits.CONFIG_DEPTH:
            message = f"the config is nested deeper than the limit of {limits.CONFIG_DEPTH} levels."
            raise self.refusal(event, message, "Remove the extra brackets or indentation.")
        if self.values > limits.CONFIG_VALUES:
            message = f"the config expands past the limit of {limits.CONFIG_VALUES:,} values."
            raise self.refusal(event, message, "Use fewer aliases, or `defaults` instead.")

    def until(self, end: type) -> Iterator[Any]:
        while not isinstance(event := next(self.events), end):
            yield event

    def mapping(self, depth: int) -> _Node:
        node = _Node({}, {})
        merged: list[_Node] = []
        for event in self.until(yaml.MappingEndEvent):
            written = self.node(event, depth + 1).value
            key = getattr(event, "value", written)
            if not isinstance(key, str):
                remedy = "If it is a name that starts with { or [, put it in quotes."
                raise self.refusal(event, "a list or mapping stands where a key should.", remedy)
            key, child = key.strip(), self.node(next(self.events), depth + 1)
            several = isinstance(child.value, list)
            parts = child.value if several else [child.value]
            if key == "<<" and all(isinstance(part, dict) for part in parts):
                merged += _split(child) if several else [child]
            elif key in node.value:
                message = f"the key {quoted(key)} is already on line {node.lines[key,]}."
                self.problems.add(self.place(event), message, "Keep one, or rename the other.")
            else:
                _adopt(node, key, child, event.start_mark.line + 1)
                node.value[key] = child.value
        for part in merged:
            node.lines |= {path: n for path, n in part.lines.items() if path[0] not in node.value}
            node.value |= {key: item for key, item in part.value.items() if key not in node.value}
        return node


def _adopt(parent: _Node, key: str | int, child: _Node, line: int) -> None:
    parent.lines[key,] = line
    parent.lines |= {(key, *path): below for path, below in child.lines.items()}


def _split(sequence: _Node) -> list[_Node]:
    items = [_Node(value, {}) for value in sequence.value]
    for (index, *path), line in sequence.lines.items():
        if path:
            items[int(index)].lines[tuple(path)] = line
    return items
