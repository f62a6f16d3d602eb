"""Trying a block as a build would, and mending what only the whole file shows."""

from collections.abc import Callable
from contextlib import suppress
from typing import Any, NamedTuple

from ballotscore.adding.choices import Block, Choices, merged
from ballotscore.adding.writing import as_lines
from ballotscore.config.document import parse_document
from ballotscore.errors import InputError, Problem
from ballotscore.selection.assemble import Loaded


class Tried(NamedTuple):
    text: str
    """The whole config."""
    block: str
    loaded: Loaded


def with_settings(block: Block, file: Block, choices: Choices) -> Block:
    """With the keys of its file, and those of --set, which takes YAML and dotted keys."""
    inner = next((key for key in ("total", "simulations") if key in block), None)
    own = merged(file, block[inner] if inner else block)
    for key, text in choices.pairs("set"):
        value: Any = text
        if text[:1] in tuple("[{") and key not in ("race_format", "file"):
            value = parse_document("--set", f"x: {text}").value["x"]
        for outer in reversed(key.split(".")):
            value = {outer: value}
        own = merged(own, value)
    own = {key: value for key, value in own.items() if value != {}}
    return {inner: own} if inner else own


def try_block(block: Block, attempt: Callable[[Block], Tried], choices: Choices) -> Tried:
    try:
        return attempt(block)
    except InputError as error:
        problems = error.problems
    if mending := _mending(block, problems[0], choices):
        with suppress(InputError):
            tried = attempt({k: v for k, v in merged(block, mending[0]).items() if v is not None})
            choices.say(mending[1])
            return tried
    shown = "\n    ".join(["this block was tried:", *as_lines(block)])
    remedy = "Nothing was written. Give it any key with --set KEY=VALUE, or keep rows with --where."
    raise InputError([*problems, Problem(choices.place, shown, remedy)])


def _mending(block: Block, problem: Problem, choices: Choices) -> tuple[Block, str] | None:
    """The keys that its remedy names, where the file leaves no doubt. None removes a key."""
    columns, summed = (
        block.get("columns", {}),
        ({"add_up": True}, "A candidate's lines are added up."),
    )
    if "`kind: market`" in problem.remedy and "kind" not in block and "sum to" in problem.message:
        return {"kind": "market"}, "Its figures do not add up to 1, so they are read as prices."
    if "`columns.total`" in problem.remedy and "pick" in columns:
        return {"shares": None}, "The results lack `columns.total`, so only its picks are scored."
    if "different people" in problem.remedy and "party" in columns:
        question = f"{problem.message.partition(', here')[0]}. Is that one person?"
        if choices.choose("set add_up=", question, {"true": "yes", "false": "no"}) == "true":
            return summed
        person = (
            columns["candidate"]
            if isinstance(columns["candidate"], list)
            else [columns["candidate"]]
        )
        keys = {"columns": {"candidate": [columns["party"], *person]}, "add_up": None}
        return keys, "The party tells namesakes apart."
    return summed if "add_up" in problem.remedy and "votes" in columns else None
