"""A block as YAML, and its place in a config whose every other line stays as it is."""

import json
import re
from collections.abc import Sequence
from typing import Any

import yaml

from ballotscore.adding.choices import Block
from ballotscore.config.document import plain_spaces
from ballotscore.errors import refuse

_ORDER = [
    "title",
    "date",
    "geography",
    "candidates",
    "inherit",
    "kind",
    "name",
    "file",
    "url",
    "sha256",
    "member",
    "sheet",
    "records",
    "table",
]
_WIDTH = 100


def _scalar(value: object) -> str:
    if not isinstance(value, str):
        return json.dumps(value)
    bare = re.fullmatch(r"\w[\w ./()'-]*(?<! )", value) and value != "null"
    text = value if bare else json.dumps(value, ensure_ascii=False)
    return "".join(c if c.isprintable() else f"\\U{ord(c):08x}" for c in text)


def _flow(value: Any) -> str:
    if isinstance(value, dict):
        return "{" + ", ".join(f"{_scalar(k)}: {_flow(v)}" for k, v in value.items()) + "}"
    return "[" + ", ".join(map(_flow, value)) + "]" if isinstance(value, list) else _scalar(value)


def as_lines(block: Block, depth: int = 0, step: str = "  ") -> list[str]:
    """Sources and whatever is too long take a line for each key."""
    lines = []
    for key, value in block.items():
        line = f"{step * depth}{_scalar(key)}: {_flow(value)}"
        is_source = isinstance(value, dict) and (
            "file" in value
            or any(
                isinstance(v, dict) and ("file" in v or "total" in v or "simulations" in v)
                for v in value.values()
            )
        )
        if is_source or (isinstance(value, dict) and len(line) > _WIDTH):
            own = (
                dict(sorted(value.items(), key=lambda item: [*_ORDER, item[0]].index(item[0])))
                if "file" in value
                else value
            )
            lines += [f"{step * depth}{_scalar(key)}:", *as_lines(own, depth + 1, step)]
        elif isinstance(value, list) and isinstance(value[0], dict):
            lines += [
                f"{step * depth}{key}:",
                *(f"{step * (depth + 1)}- {_flow(x)}" for x in value),
            ]
        else:
            lines.append(line)
    return lines


def insert(path: str, text: str, keys: Sequence[str], block: Block) -> str:
    """`text` with `block` at the end of the mapping that `keys` lead to, which may be new."""
    node: Any = yaml.compose(plain_spaces(text), yaml.BaseLoader)
    key_node, indent, step = None, 0, 2
    for position, key in enumerate(keys):
        pairs = {name.value.strip(): (name, value) for name, value in node.value or ()}
        if key not in pairs:
            for outer in reversed(keys[position:]):
                block = {outer: block}
            break
        key_node, node = pairs[key]
        if node.start_mark.index < key_node.start_mark.index:
            raise refuse(path, f"`{key}` is a YAML alias here.", "Write it out, and try again.")
    end = "\r\n" if "\r\n" in text else "\n"
    if getattr(node, "flow_style", False):
        at = node.end_mark.index - 1
        comma = "," * bool(
            node.value
            and "," not in re.sub("#.*", "", text[_end(node.value[-1][1], flow=True) : at])
        )
        own = (
            end + " " * (node.start_mark.column + 2)
            if "\n" in text[node.start_mark.index : at]
            else " "
        )
        return f"{text[:at]}{comma}{own}{_flow(block)[1:-1]}{text[at:]}"
    if isinstance(node, yaml.MappingNode):
        indent = node.value[0][0].start_mark.column
        step = indent - key_node.start_mark.column if key_node else 2
    elif key_node:
        if node.value:  # such as ~
            text = (
                text[: node.start_mark.index] + " " * len(node.value) + text[node.end_mark.index :]
            )
        indent = key_node.start_mark.column + 2
    last = _end(node)
    at = last if text[last - 1] == "\n" else (text.find("\n", last) + 1 or len(text))
    lines = "".join(" " * indent + line + end for line in as_lines(block, 0, " " * step))
    before = text[:at] + end * (not text[:at].endswith("\n"))
    return before + end * (not key_node) + lines + text[at:]


def _end(node: Any, *, flow: bool = False) -> int:
    """Where its last value ends. A mapping's own end lies after any comments that follow it."""
    latest = node.end_mark.index
    if isinstance(node, yaml.ScalarNode) or node.flow_style or flow:
        return int(latest)
    items = (
        node.value
        if isinstance(node, yaml.SequenceNode)
        else [x for pair in node.value for x in pair]
    )
    return max(map(_end, items))
