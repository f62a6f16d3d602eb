"""`add --results`: the config of a new election."""

import re
from collections import Counter
from collections.abc import Sequence

from ballotscore.adding.choices import Block, Choices
from ballotscore.adding.results import results_config
from ballotscore.adding.sample import samples
from ballotscore.adding.staging import Staged
from ballotscore.adding.trying import Tried, try_block, with_settings
from ballotscore.adding.writing import as_lines
from ballotscore.config.load import config_from
from ballotscore.election import Race
from ballotscore.errors import listed, quoted, refuse
from ballotscore.selection.assemble import assemble
from ballotscore.tabular.reader import TableReader
from ballotscore.text.dates import parse_moment

_SCHEMA = "# yaml-language-server: $schema=schema.json\n"
_MOST_LISTED = 25


def new_election(
    reader: TableReader, name: str, path: str, staged: Staged, choices: Choices
) -> Tried:
    days = {each.when.date() for each in parse_moment("".join(choices["date"][:1])) if each}
    if len(days) != 1:
        raise refuse("--date", "a new election needs its day.", "Give it as --date 2026-11-03.")
    [day], title = days, next(iter(choices["title"]), re.sub("[-_]", " ", name).title())
    parts = samples(reader, staged.paths, choices, day.year)
    head: Block = {"title": title, "date": str(day)} | results_config(parts, choices)
    block = with_settings(head.pop("results"), staged.keys, choices)

    def attempt(results: Block, candidates: Sequence[str]) -> Tried:
        own = head | ({"candidates": list(candidates)} if candidates else {})
        lines = "\n".join([*as_lines(own), "", *as_lines({"results": results})])
        text = f"{_SCHEMA * reader.files.exists('config/schema.json')}{lines}\n"
        return Tried(text, lines, assemble(reader, config_from(name, path, text)))

    # Winners count under their parties only if the config lists some party.
    party = block["columns"].get("party")
    cells = (cell for part in parts if party in part.names for cell in part.table.texts(party))
    seed = [name for name, _ in Counter(filter(None, cells)).most_common(1)]
    seed += [*block["won"], block["rest"]] if "won" in block and "rest" in block else []
    loaded = try_block(block, lambda results: attempt(results, seed), choices).loaded
    return attempt(
        loaded.config.document.value["results"], _candidates(loaded.election.races, choices)
    )


def _candidates(races: list[Race], choices: Choices) -> list[str]:
    """Parties, or the candidates of one contest, and never people who won one race each."""
    wins, votes = Counter(race.winner for race in races if race.winner), Counter[str]()
    names = [name for name, _ in wins.most_common()]
    if wins.total() >= 20 and len(wins) == 1 and not choices["use"]:
        message = f"{quoted(names[0])} would win every race, as a row of totals would."
        remedy = (
            "Keep the candidates' rows with --where. If it is right, name the votes with --use."
        )
        raise refuse(choices.place, message, f"Nothing was written. {remedy}")
    if not wins or len(wins) > _MOST_LISTED or len(wins) > max(2, wins.total() / 2):
        return []
    for race in races:
        votes.update({name: round(count) for name, count in race.votes.items()})
    names = names if names[1:] else list(dict.fromkeys([*names, *dict(votes.most_common(2))]))[:2]
    names = [name.title() if name.isupper() and len(name) > 4 else name for name in names]
    choices.say(
        f"Candidates: {listed(names)}. Signed errors are about the first. To choose their colours, "
        "write them as `NAME: {color: COLOUR}`."
    )
    return names
