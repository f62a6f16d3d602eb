"""`add`: work out a file's block, try it, and only then write it."""

import os
import tempfile
from collections import Counter
from collections.abc import Mapping, Sequence
from pathlib import Path
from typing import NamedTuple

from ballotscore import limits
from ballotscore.adding.choices import Ask, Block, Choices, merged
from ballotscore.adding.forecast import forecast_block
from ballotscore.adding.known import Known
from ballotscore.adding.results import listed_candidates, results_config
from ballotscore.adding.sample import samples
from ballotscore.adding.staging import Staged, stage
from ballotscore.adding.writing import as_lines, insert
from ballotscore.config.discover import find_configs, new_config
from ballotscore.config.document import parse_document
from ballotscore.config.load import Config, config_from, load_config
from ballotscore.errors import InputError, Problem, Problems, listed, quoted, refuse
from ballotscore.files import Files
from ballotscore.selection.assemble import Loaded, assemble
from ballotscore.sources.candidates import Candidates
from ballotscore.sources.results.listings import read_results
from ballotscore.tabular.reader import TableReader
from ballotscore.text.dates import in_words, parse_moment
from ballotscore.text.names import fold

_HARMLESS_DEFAULTS = {"time_zone", "day_means", "credit", "link", "stands_for", "missing"}
_SCHEMA = "# yaml-language-server: $schema=schema.json"
_NOT_WRITTEN = (
    "Nothing was written. Give it any key with --set KEY=VALUE, and keep rows with --where."
)


class Added(NamedTuple):
    config: str
    """The path of the config."""
    block: str
    reasons: list[str]
    files: list[str]
    """Those that were saved in the project."""
    loaded: Loaded


def know(reader: TableReader, config: Config) -> Known:
    election = assemble(reader, config).election
    return Known(
        config, read_results(reader, config, Candidates(config.spec), Problems()).races, election
    )


def add(
    root: Path,
    election: str,
    given: Sequence[str],
    name: str | None,
    options: Mapping[str, Sequence[str]],
    ask: Ask | None,
) -> Added:
    """Without `name`, the file holds the results of a new election."""
    [(election, path)] = (
        find_configs(root, election) if name else new_config(root, election)
    ).items()
    with tempfile.TemporaryDirectory() as scratch:
        staged = stage(root, given, f"data/{election}", Path(scratch))
    reader = TableReader(Files(root, extra=staged.new))
    choices = Choices(staged.keys["file"], options, ask)
    old = reader.files.read(path, limits.CONFIG_BYTES) if name else None
    if name:
        text, block, loaded = _with_forecaster(
            reader, load_config(reader.files, election, path), staged, name, choices
        )
    else:
        text, block, loaded = _with_results(reader, election, path, staged, choices)
    saved = [file for file in staged.new if not (root / file).exists()]
    _write(root, {file: staged.new[file] for file in saved}, path, old, text)
    return Added(path, block, list(dict.fromkeys(choices.reasons)), saved, loaded)


def _write(root: Path, data: dict[str, bytes], path: str, old: bytes | None, text: str) -> None:
    config = (root / path).resolve()
    if (config.read_bytes() if config.exists() else None) != old:
        raise refuse(path, "the config was changed meanwhile.", "Run the command again.")
    try:
        for file, content in {
            **{root / name: x for name, x in data.items()},
            config: text.encode(),
        }.items():
            file.parent.mkdir(parents=True, exist_ok=True)
            (draft := file.with_name(f".{file.name}.{os.getpid()}")).write_bytes(content)
            if file.exists():
                draft.chmod(file.stat().st_mode)
            draft.replace(file)
    except OSError as error:
        raise refuse(
            path, f"it cannot be written: {quoted(error)}.", "Check the folder's permissions."
        ) from error


def _settings(choices: Choices) -> Block:
    """--set takes YAML, and a dotted key."""
    keys: Block = {}
    for key, text in choices.pairs("set"):
        value = (
            parse_document("--set", f"x: {text}").value["x"]
            if text[:1] in "[{" and "{race}" not in text
            else text
        )
        for outer in reversed(key.split(".")):
            value = {outer: value}
        keys = merged(keys, value)
    return keys


def _finished(block: Block, staged: Staged, choices: Choices) -> Block:
    inner = next((key for key in ("total", "simulations") if key in block), None)
    own = merged(merged(staged.keys, block[inner] if inner else block), _settings(choices))
    own = {key: value for key, value in own.items() if value != {}}
    return {inner: own} if inner else own


def _with_forecaster(
    reader: TableReader, config: Config, staged: Staged, name: str, choices: Choices
) -> tuple[str, str, Loaded]:
    path, known = config.document.file, know(reader, config)
    try:
        text = reader.files.read(path).decode()
    except UnicodeError:
        raise refuse(
            path, "this config is not UTF-8 text.", "Save it as UTF-8, and try again."
        ) from None
    existing = next((x for x in config.spec.forecasters if fold(x) == fold(name)), None)
    found = forecast_block(
        samples(reader, staged.paths, choices, config.spec.date.year), known, name, choices
    )
    block = _finished(found, staged, choices)
    if existing and (
        len(block) > 1 or getattr(config.spec.forecasters[existing], next(iter(block)))
    ):
        remedy = "Give another --name, or delete that entry first."
        raise refuse(
            config.place("forecasters", existing), f"{quoted(existing)} is already here.", remedy
        )
    if "file" in block and config.spec.defaults.model_fields_set - _HARMLESS_DEFAULTS:
        block = {"inherit": False} | block

    def attempt(block: Block) -> tuple[str, str, Loaded]:
        keys, own = (
            (["forecasters", existing], block) if existing else (["forecasters"], {name: block})
        )
        new = insert(path, text, keys, own)
        return (
            new,
            "\n".join(as_lines({existing or name: block})),
            assemble(reader, config_from(config.name, path, new)),
        )

    try:
        tried = attempt(block)
    except InputError as error:
        tried = _second_try(block, error, attempt, choices)
    _check_counts(tried[2], known, existing, block, choices)
    return tried


def _second_try(block, error, attempt, choices):
    said = " ".join(problem.message for problem in error.problems)
    mended, why = None, ""
    if " sum to " in said and "kind" not in block and "total" not in block:
        mended, why = (
            {"kind": "market"},
            "Its figures do not add up to 1, as a market's prices do not, so they are divided by their sum.",
        )
    elif "need the number of all votes" in said and "pick" in block.get("columns", ()):
        mended, why = (
            {"shares": []},
            "The results lack `columns.total`, so only its picks are scored.",
        )
    elif "If they are different people" in str(error) and "party" in block["columns"]:
        question = f"{said.partition(', here')[0]}. Is that one person on several party lines?"
        columns = block["columns"]
        person = (
            columns["candidate"]
            if isinstance(columns["candidate"], list)
            else [columns["candidate"]]
        )
        if choices.choose("set add_up=", question, {"true": "yes", "false": "no"}) == "true":
            mended, why = {"add_up": True}, "A candidate's lines are added up."
        else:
            mended, why = (
                {"columns": columns | {"candidate": [columns["party"], *person]}, "add_up": []},
                "The party tells namesakes apart.",
            )
    elif "votes" in block.get("columns", ()) and "add_up" in str(error):
        mended, why = {"add_up": True}, "A candidate's lines are added up."
    if mended:
        try:
            tried = attempt({key: value for key, value in (block | mended).items() if value != []})
        except InputError as again:
            error = again if "add_up" in mended else error
        else:
            choices.say(why)
            return tried
    shown = "\n    ".join(["", *as_lines(block)])
    raise InputError(
        [*error.problems, Problem(choices.place, f"this block was tried:{shown}", _NOT_WRITTEN)]
    )


def _check_counts(
    loaded: Loaded, known: Known, existing: str | None, block: Block, choices: Choices
) -> None:
    before = set(known.election.names if known.election else ()) - {existing}
    new = [each for each in loaded.election.forecasters if each.name not in before]
    totals = {x.forecaster for total in loaded.election.totals for x in total.forecasts}
    if not any(
        each.name in totals if "total" in block else each.draws or any(each.origins) for each in new
    ):
        cutoff = in_words(loaded.config.cutoff, loaded.config.zone)
        remedy = "Nothing was written. To score it, set a later `as_of` in the config."
        raise refuse(
            choices.place, f"none of its forecasts is from before the cut-off, {cutoff}.", remedy
        )


def _with_results(
    reader: TableReader, election: str, path: str, staged: Staged, choices: Choices
) -> tuple[str, str, Loaded]:
    days = {each.when.date() for each in parse_moment("".join(choices["date"][:1])) if each}
    if len(days) != 1:
        raise refuse("--date", "a new election needs its day.", "Give it as --date 2026-11-03.")
    day = days.pop()
    found = results_config(samples(reader, staged.paths, choices, day.year), choices)
    title = next(
        iter(choices["title"]),
        " ".join(word[:1].upper() + word[1:] for word in election.replace("_", "-").split("-")),
    )
    results = _finished(found.pop("results"), staged, choices)

    def attempt(results: Block, candidates: Sequence[str] = ()) -> tuple[str, str, Loaded]:
        head = {"title": title, "date": str(day), **found} | (
            {"candidates": list(candidates)} if candidates else {}
        )
        lines = [*as_lines(head), "", *as_lines({"results": results})]
        text = "\n".join(
            [*[_SCHEMA] * bool(reader.files.matching("config/schema.json")), *lines, ""]
        )
        return text, "\n".join(lines), assemble(reader, config_from(election, path, text))

    if (
        "party" in results["columns"]
    ):  # winners count under their party only if some party is listed
        column = samples(reader, staged.paths, choices, day.year)[0].table.texts(
            results["columns"]["party"]
        )
        seed = [name for name, _ in Counter(filter(None, column)).most_common(1)]
    else:
        seed = []
    try:
        tried = attempt(results, seed)
    except InputError as error:
        tried = _second_try(results, error, lambda block: attempt(block, seed), choices)
    results, races = tried[2].config.document.value["results"], tried[2].election.races
    winners, votes = [race.winner for race in races if race.winner], Counter[str]()
    for race in races:
        votes.update({name: round(count) for name, count in race.votes.items()})
    if len(winners) >= 20 and len(set(winners)) == 1 and not choices["use"]:
        remedy = "Nothing was written. Leave such rows out with --where. If it is right, name its column with --use."
        raise refuse(
            choices.place, f"{quoted(winners[0])} would win every race, as a total would.", remedy
        )
    if names := listed_candidates(winners, votes):
        choices.say(f"Candidates: {listed(names)}. The first is the side whose errors are signed.")
    return attempt(results, names)
