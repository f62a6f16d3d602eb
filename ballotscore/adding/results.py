"""The keys for a file of results: who won each race, and by which votes."""

import re
from itertools import combinations

import numpy as np

from ballotscore.adding.chances import own_parts
from ballotscore.adding.choices import Block, Choices, merged, one_or_list
from ballotscore.adding.counts import long_votes, wide_votes
from ballotscore.adding.known import without_outcome
from ballotscore.adding.own_races import own_races
from ballotscore.adding.sample import ALL_ROWS, Sample, choose_part, is_earlier, says
from ballotscore.adding.splits import keep_year
from ballotscore.election import Ints
from ballotscore.errors import listed, quoted, refuse
from ballotscore.geography import Geography
from ballotscore.text.names import fold

_PLACE = r"county|precinct|parish|municip|township|gemeinde|commune|polling"
_CROWD = 40
"""More names than this in a race are places."""
_WON = r"\bw[io]n|elected|result|gewinn|sieg|gewahlt"


def results_config(parts: list[Sample], choices: Choices) -> Block:
    """The keys `results` and maybe `geography`."""
    sample = keep_year(choose_part(parts, "results", choices), choices)
    race, geography = own_races(sample, choices)
    sample = sample.add(columns={"race": one_or_list(race)})
    if not (named := np.array(sample.table.texts(race[0])) != "").all():
        was_merged = named[0] and named.mean() <= 0.5
        sample = (
            sample.filled_down(race)
            if was_merged
            else sample.keep(named, where={race[0]: {"not": ""}})
        )
    if office := _office(sample, race, geography):
        choices.say(f"Office: {quoted(office[0])} has {listed(sample.values(office[0]))}.")
        sample = sample.add(columns={"office": office[0]})
    races = sample.groups(*race, *office)
    choices.say(f"Race: {' with '.join(map(quoted, race))} gives {races.max() + 1:,} races.")
    free = [x for x in sample.names if x not in {*race, *office, *sample.keys.get("where", ())}]
    given = [sample.named(name.rpartition("=")[2]) for name in choices["use"]]
    if races.max() + 1 == len(sample):
        keys = _wide(sample, given or free, choices)
    else:
        keys = _long(sample, races, free, given, choices)
    if not keys:
        remedy = f"Its columns are {listed(sample.names, 20)}."
        remedy += " Name those that do with --use." * (not given)
        raise refuse(choices.place, "no column says who won, or holds votes.", remedy)
    details = _details(sample, race, races, free, placed=bool(geography))
    block = merged(merged(sample.keys, keys), {"columns": details})
    return ({"geography": geography.name} if geography else {}) | {"results": block}


def _office(sample: Sample, race: list[str], geography: Geography | None) -> list[str]:
    for name in sample.having("text"):
        values = sample.values(name)
        known = geography and {*map(geography.office, values[:9])} <= {*geography.offices}
        if (
            name not in race
            and 1 < len(values) <= 8
            and (known or says(name, "^(office|chamber)$"))
        ):
            return [name]
    return []


def _wide(sample: Sample, names: list[str], choices: Choices) -> Block:
    votes = wide_votes(sample, names, choices)
    texts = [name for name in names if sample.kind(name) == "text"]
    if votes:
        counts = [np.nan_to_num(sample.amounts(name)) for name in votes["votes"].values()]
        leaders = np.array(list(map(fold, votes["votes"])))[np.argmax(counts, axis=0)]
        for name in texts:
            if (np.array(list(map(fold, sample.table.texts(name)))) == leaders).mean() > 0.9:
                choices.say(f"Winner: {quoted(name)}, which follows the votes.")
                return merged(votes, {"columns": {"winner": name}})
    hinted = [x for x in texts if says(x, _WON) and not is_earlier(x, sample.year)]
    hinted.sort(key=sample.distinct)
    # Of the winner's party and the winner's name, the party.
    if all(sample.count(hinted[0], name) == sample.count(name) for name in hinted):
        hinted = hinted[:1]
    flags = [x for x in names if sample.flags(x) is not None and says(x, _WON)]
    if options := hinted or ([] if votes or flags[1:] else texts):
        winner = choices.choose("use", "Which column says who won?", options)
        choices.say(f"Winner: {quoted(winner)}.")
        meanings = {x: who for x in sample.values(winner) if (who := without_outcome(x)) != x}
        return {"columns": {"winner": winner}} | ({"read_as": meanings} if meanings else {})
    if len(flags) == 1 and not votes:
        return _lone_flag(flags[0], choices)
    if flags[1:]:
        choices.say(f"Winner: {listed(flags)} say yes or no.")
        return {"won": dict(zip(own_parts(tuple(flags)), flags, strict=True))}
    if votes:
        choices.say(f"Votes: {listed(votes['votes'].values())}; the most win.")
    return votes


def _lone_flag(name: str, choices: Choices) -> Block:
    who = " ".join(word for word in re.split(r"[\W_]+", name) if not says(word, _WON))
    if not (rest := dict(choices.pairs("set")).get("rest")):
        message = f"{quoted(name)} says whether {who or 'someone'} won, and not who won otherwise."
        raise refuse(choices.place, message, "Name the other side with --set rest=NAME.")
    choices.say(f"Winner: {who or name} where {quoted(name)} says yes, and otherwise {rest}.")
    return {"won": {who or name: name}}


def _long(
    sample: Sample, races: Ints, names: list[str], given: list[str], choices: Choices
) -> Block:
    flags = {x: own for x in names if (own := sample.flags(x)) is not None}
    won = [
        x for x in flags if says(x, _WON) and (np.bincount(races, flags[x] == 1) == 1).mean() > 0.7
    ]
    varying = [
        x for x in names if x not in flags and sample.count(races, x) > 1.3 * sample.count(races)
    ]
    places = [name for name in varying if says(name, _PLACE)]
    texts = [name for name in varying if sample.kind(name) == "text" and name not in places]
    crowded = all(sample.count(races, name) > _CROWD * sample.count(races) for name in texts)
    if (crowded or len(given) > 1) and (votes := wide_votes(sample, varying, choices)):
        choices.say(f"Votes: {listed(votes['votes'].values())}, added up over each race's rows.")
        parts = [x for x in places or texts if sample.count(races, x) == len(sample)]
        return votes | {"add_up": parts[:1] or True}
    if not texts:
        return {}
    columns = _people(sample, races, texts, choices)
    if won and (not given or given[0] in flags):
        choices.say(f"Winner: {quoted(won[0])} marks one row in each race.")
        return {"columns": columns | {"won": won[0]}}
    people = [x for own in columns.values() for x in ([own] if isinstance(own, str) else own)]
    person = sample.groups(races, *people)
    if not (counts := given or long_votes(sample, races, person, varying)):
        return {}
    question = "Which column holds all the votes? If none does, add one with their sum."
    columns["votes"] = choices.choose("use", question, counts)
    choices.say(f"Votes: {quoted(columns['votes'])}; the most win.")
    others = [x for x in names if x not in {*people, *places, *counts}]
    return {"columns": columns} | _ballots(sample, person, others, choices)


def _ballots(sample: Sample, person: Ints, names: list[str], choices: Choices) -> Block:
    """A few rows that every race has may be parts of one vote, or else different votes."""
    for name in names if "add_up" not in dict(choices.pairs("set")) else ():
        repeated = sample.count(person, name) > 1.5 * sample.count(person)
        if repeated and sample.distinct(name) <= 6 and sample.is_label(name):
            answers = dict.fromkeys(sample.values(name), "") | {ALL_ROWS: "add them up"}
            question = f"Which rows of {quoted(name)} decide a race?"
            if (value := choices.choose(f"where {name}=", question, answers)) != ALL_ROWS:
                return {"where": {name: value}}
    return {}


def _people(sample: Sample, races: Ints, texts: list[str], choices: Choices) -> Block:
    parties = [x for x in texts if says(x, "part[yei]") and not says(x, r"\bid\b")]
    others = [name for name in texts if name not in parties]
    people = [name for name in others if says(name, r"name|candidat|\bnm\b")] or parties or others
    person = [max(people, key=lambda name: sample.count(races, name))]
    for pair in combinations(people, 2):
        if all(says(name, "first|last|sur|given|fore|family") for name in pair):
            person = list(pair)
    parties = sorted((name for name in parties if name not in person), key=sample.distinct)
    choices.say(f"Candidate: {listed(person)}{''.join(f', of {quoted(x)}' for x in parties[:1])}.")
    return {"candidate": one_or_list(person)} | ({"party": parties[0]} if parties else {})


def _details(
    sample: Sample, race: list[str], races: Ints, names: list[str], *, placed: bool
) -> Block:
    """A name for races that go by a code, their regions and their weights."""
    found, count = dict[str, str](), sample.count(races)
    coded = all(any(map(str.isdigit, value)) for value in sample.values(race[0])[:50])
    for name in names:
        if sample.count(races, name) > count or "" in sample.table.coded(name).values:
            continue
        codes = any(value[-4:].isdigit() for value in sample.values(name)[:50])
        if sample.kind(name) == "number" and says(name, r"^(electoral votes?|ev|weight)$"):
            found.setdefault("weight", name)
        elif sample.kind(name) != "text" or codes or placed:
            continue
        elif coded and sample.count(name) == count:
            found.setdefault("name", name)
        elif 1 < sample.count(name) < count and says(name, "region|state|land|province"):
            found.setdefault("region", name)
    return found
