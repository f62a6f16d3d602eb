"""YAML as plain text values with their lines.

YAML's own typing reads NO as false, 06037 as 3103 and 19:00 as 1140, and keeps the last of two
equal keys. Here every scalar stays text until a model types it, and a repeated key is an error.
"""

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


@dataclass
class _Node:
    value: Any
    lines: dict[KeyPath, int]
    """The line of everything below this node."""


@dataclass(frozen=True)
class Document:
    file: str
    value: Any
    lines: dict[KeyPath, int]

    def at(self, path: KeyPath) -> Any:
        return None if "<<" in path else reduce(getitem, path, self.value)

    def place(self, *path: str | int) -> str:
        """The file and line of a key, or of the nearest key above it that is written."""
        while path and path not in self.lines:
            path = path[:-1]
        return f"{self.file}, line {self.lines.get(path, 1)}"


def parse_document(file: str, text: str) -> Document:
    try:
        node = _Reader(file, yaml.parse(text, _LOADER)).document()
    except yaml.YAMLError as error:
        mark = getattr(error, "problem_mark", None)
        line = mark.line if mark else text.count("\n", 0, getattr(error, "position", 0))
        found = "".join(text.splitlines()[line : line + 1])
        reason = getattr(error, "problem", None) or getattr(error, "reason", "")
        remedy = (
            "Indent with spaces, not tabs."
            if "\t" in found
            else "Check the indentation and brackets here and just above, and put quotes around "
            "a value that holds any of : # { } [ ] or starts with one of > * & % @."
        )
        message = f"this is not valid YAML ({reason}): {quoted(found.strip())}."
        raise refuse(f"{file}, line {line + 1}", message, remedy) from error
    return Document(file, node.value, node.lines)


class _Reader:
    def __init__(self, file: str, events: Iterator[Any]) -> None:
        self.file = file
        self.events = events
        self.anchors: dict[str, _Node] = {}
        self.values = 0
        self.problems = Problems()

    def document(self) -> _Node:
        node = _Node(None, {})
        for count, event in enumerate(e for e in self.events if isinstance(e, yaml.NodeEvent)):
            another = self.node(event, 0)
            if count == 0:
                node = another
            elif another.value is not None:
                remedy = "Keep one election in each file, and remove the --- line."
                raise self.refusal(event, "a second YAML document starts here.", remedy)
        self.problems.raise_any()
        return node

    def place(self, event: Any) -> str:
        return f"{self.file}, line {event.start_mark.line + 1}"

    def refusal(self, event: Any, message: str, remedy: str) -> InputError:
        return refuse(self.place(event), message, remedy)

    def node(self, event: Any, depth: int) -> _Node:
        self.values += 1
        if isinstance(event, yaml.AliasEvent):
            if event.anchor not in self.anchors:
                message = f"the alias {quoted(f'*{event.anchor}')} has no anchor above it."
                raise self.refusal(event, message, "If it is a name, put it in quotes.")
            node = self.anchors[event.anchor]
            self.values += len(node.lines)
            self.check_size(event, depth + max(map(len, node.lines), default=0))
            return node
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
        merged: list[dict[str, Any]] = []
        for event in self.until(yaml.MappingEndEvent):
            written = self.node(event, depth + 1).value
            key = getattr(event, "value", written)
            if not isinstance(key, str):
                remedy = "If it is a name that starts with { or [, put it in quotes."
                raise self.refusal(event, "a list or mapping stands where a key should.", remedy)
            child = self.node(next(self.events), depth + 1)
            parts = child.value if isinstance(child.value, list) else [child.value]
            if key == "<<" and all(isinstance(part, dict) for part in parts):
                merged += parts
            elif key in node.value:
                message = f"the key {quoted(key)} is already on line {node.lines[key,]}."
                self.problems.add(self.place(event), message, "Keep one, or rename the other.")
            else:
                _adopt(node, key, child, event.start_mark.line + 1)
                node.value[key] = child.value
        for part in merged:
            node.value |= {key: value for key, value in part.items() if key not in node.value}
        # What a merge brought in has no line of its own, but must count when aliased again.
        for number, part in enumerate(merged):
            node.lines |= dict.fromkeys(_paths(part, ("<<", number)), 0)
        return node


def _adopt(parent: _Node, key: str | int, child: _Node, line: int) -> None:
    parent.lines[key,] = line
    parent.lines |= {(key, *path): below for path, below in child.lines.items()}


def _paths(value: Any, above: KeyPath) -> Iterator[KeyPath]:
    if isinstance(value, dict | list):
        for key, item in value.items() if isinstance(value, dict) else enumerate(value):
            yield (*above, key)
            yield from _paths(item, (*above, key))
