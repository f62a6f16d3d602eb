"""From a file of results to the config of a new election."""

from collections import Counter
from itertools import combinations

import numpy as np

from ballotscore.adding.chances import own_parts
from ballotscore.adding.choices import Block, Choices, merged, one_or_list
from ballotscore.adding.picks import is_earlier
from ballotscore.adding.sample import Sample, choose_part, says
from ballotscore.adding.splits import keep_year
from ballotscore.election import Floats, Ints
from ballotscore.errors import listed, quoted, refuse
from ballotscore.geography import GEOGRAPHIES, Geography
from ballotscore.tabular.numbers import FLAGS
from ballotscore.text.names import fold

_NO_VOTES = (
    r"total|valid|elector|major|turnout|regist|margin|\b(id|fips|code|year|version)\b|\bev\b"
)
_MOST_LISTED = 25


def geography_of(texts: list[str]) -> Geography | None:
    """One that knows most of the texts. Any small number is some region's code, so none counts."""
    some = texts[:: len(texts) // 200 + 1]
    fits = (
        g
        for g in GEOGRAPHIES.values()
        if sum(x[:1].isalpha() and bool(g.find(x)) for x in some) > 0.8 * len(some)
    )
    return next(fits, None) if len(some) > 1 else None


def results_config(parts: list[Sample], choices: Choices) -> Block:
    """The keys `results` and maybe `geography`."""
    sample = keep_year(choose_part(parts, "results", choices), choices)
    race, geography = race_columns(sample, choices)
    sample = sample.add(columns={"race": one_or_list(race)})
    if len(race) == 1 and "" in sample.table.coded(race[0]).values:
        named_rows = np.array(sample.table.texts(race[0])) != ""
        merged_cells = named_rows[0] and named_rows.mean() <= 0.5
        sample = (
            sample.filled_down(race)
            if merged_cells
            else sample.keep(named_rows, where={race[0]: {"not": ""}})
        )
    sample, office = _offices(sample, race, geography, choices)
    races = sample.groups(*race, *office)
    choices.say(f"Race: {' with '.join(map(quoted, race))} gives {races.max() + 1:,} races.")
    used = {*race, *office, *sample.keys.get("where", ())}
    keys = (
        _wide(sample, used, choices)
        if races.max() + 1 == len(sample)
        else _long(sample, races, used, choices)
    )
    if not keys:
        raise refuse(
            choices.place,
            "no column says who won, or holds votes.",
            f"Its columns are {listed(sample.names, 20)}. Name the winner's, or the votes', with --use.",
        )
    block = merged(merged(sample.keys, keys), {"columns": _details(sample, race, races, geography)})
    return ({"geography": geography.name} if geography else {}) | {"results": block}


def race_columns(sample: Sample, choices: Choices) -> tuple[list[str], Geography | None]:
    texts = sample.having("text")
    places = {x: found for x in texts if (found := geography_of(sample.values(x)))}
    if given := [sample.named(name) for name in choices["race"]]:
        return given, places.get(given[0])
    if places:
        name = max(places, key=sample.distinct)
        # A district's number starts again in each state, and is the same for all of its candidates.
        numbers = [
            x
            for x in sample.having("number", "text", "yes or no")
            if says(x, r"district|\bcd\b|seat") and 1 < sample.distinct(x) < 60
        ]
        districts = [
            x
            for x in numbers
            if sample.count(name, x) > sample.count(name) and sample.kind(x) != "text"
        ]
        return [name, *districts[:1]], places[name]
    labels = [
        x
        for x in sample.having("text", "number")
        if all(fold(v).isdigit() or sample.kind(x) == "text" for v in sample.values(x)[:50])
    ]
    unique = [x for x in labels if sample.count(x) == len(sample)]
    # A race's rows stand together, and there are more races than candidates in one.
    runs = [
        x
        for x in labels
        if 1 < sample.count(x) < len(sample)
        and (np.diff(sample.codes(x)) != 0).sum() < 1.2 * sample.count(x)
        and sample.count(x) >= min(len(sample) / 25, len(sample) ** 0.5)
    ]
    runs = [
        x
        for x in runs
        if np.median(np.bincount(sample.codes(x))) >= 2 and (not unique or _has_rivals(sample, x))
    ]
    options = sorted(runs, key=sample.count, reverse=True) or unique or labels
    alike = [
        x
        for x in options
        if sample.count(x, options[0]) <= 1.02 * min(sample.count(x), sample.count(options[0]))
    ]
    if runs or unique:
        # Of a code and a name, the one with fewer values has no misspelling.
        return [min(alike, key=lambda x: (sample.count(x), sample.kind(x) != "text"))], None
    if not options:
        raise refuse(choices.place, "no column names the races.", "Add one.")
    return [choices.choose("race", "Which column names the race?", options)], None


def _has_rivals(sample: Sample, race: str) -> bool:
    """Whether its groups of rows are candidates in one race, and not the races of one region."""
    sizes = np.bincount(sample.codes(race))
    flags = [_flags(sample, x) for x in sample.names]
    one_each = any(
        f is not None and (np.bincount(sample.codes(race), f == 1) == 1).mean() > 0.9 for f in flags
    )
    return bool(
        one_each
        or (
            sizes.max() <= 25
            and any(says(x, "candidate|party") for x in sample.names)
            and not any(
                says(x, "winner|first party") and sample.kind(x) == "text" for x in sample.names
            )
        )
    )


def _offices(
    sample: Sample, race: list[str], geography: Geography | None, choices: Choices
) -> tuple[Sample, list[str]]:
    """Columns that divide a place's rows into several contests."""
    office: list[str] = []
    for name in sample.having("text", "yes or no"):
        values = sample.values(name)
        if (
            name in race
            or not 1 < len(values) <= 8
            or sample.count(*race, *office, name) == sample.count(*race, *office)
        ):
            continue
        if not office and (
            says(name, r"^(office|branch|chamber)")
            or (geography and {*map(geography.office, values)} <= {*geography.offices})
        ):
            choices.say(f"Office: {quoted(name)} has {listed(values)}.")
            sample, office = sample.add(columns={"office": name}), [name]
        elif says(name, "^special") and sample.kind(name) == "yes or no":
            race.append(name)
            sample = sample.add(columns={"race": race})
    return sample, office


def _counts(sample: Sample, used: set[str]) -> dict[str, Floats]:
    names = [
        x
        for x in sample.having("number")
        if x not in used and not says(x, _NO_VOTES.replace("elector", "electora"))
    ]
    return {
        x: np.nan_to_num(sample.amounts(x))
        for x in names
        if not is_earlier(x, sample.year) or says(x, "result|actual")
    }


def _flags(sample: Sample, name: str) -> Floats | None:
    values, codes = sample.table.coded(name)
    if len(values) > 8 or not all(fold(value) in FLAGS for value in values):
        return None
    return np.array([FLAGS[fold(value)] for value in values])[codes]


def _wide(sample: Sample, used: set[str], choices: Choices) -> Block:
    given = [sample.named(name) for name in choices["use"]]
    counts = {
        x: n for x, n in _counts(sample, used).items() if x in given or (not given and n.max() > 1)
    }
    totals = [x for x in sample.having("number") if x not in used and x not in counts]
    total = next(
        (
            x
            for x in totals
            for own in [sum(counts.values())]
            if counts
            and np.median(own / np.maximum(sample.amounts(x), 1)) > 0.9
            and np.median(own / np.maximum(sample.amounts(x), 1)) < 1.05
        ),
        None,
    )
    votes = dict(zip(own_parts(tuple(counts)), counts, strict=True)) if len(counts) > 1 else {}
    keys: Block = (
        {"votes": votes} | ({"columns": {"total": total}} if total else {}) if votes else {}
    )
    texts = [x for x in sample.having("text") if x not in used and (x in given or not given)]
    leaders = (
        np.array(list(map(fold, votes)))[np.argmax(list(counts.values()), axis=0)]
        if votes
        else None
    )
    fitting = [
        x
        for x in texts
        if leaders is not None
        and (np.array(list(map(fold, sample.table.texts(x)))) == leaders).mean() > 0.9
    ]
    hinted = [
        x
        for x in texts
        if says(x, r"winn|\bwon\b|elected|gewinn|sieg|gew[aä]hlt")
        and not is_earlier(x, sample.year)
    ]
    hinted = (
        sorted(hinted, key=sample.distinct)[:1]
        if all(
            sample.count(hinted[0], x) == max(sample.count(x), sample.count(hinted[0]))
            for x in hinted
        )
        else hinted
    )
    flags = {
        x: f
        for x in sample.names
        if x not in used
        and (f := _flags(sample, x)) is not None
        and (f == 1).any()
        and says(x, r"\bw[io]n")
    }
    if options := fitting or hinted or (texts if not (votes or flags) else []):
        winner = choices.choose("use", "Which column says who won?", options)
        choices.say(
            f"Winner: {quoted(winner)}" + (", which follows the votes." if fitting else ".")
        )
        return merged(keys if fitting else {}, {"columns": {"winner": winner}})
    if len(flags) > 1:
        choices.say(f"Winner: {listed(flags)} say yes or no.")
        return {"won": dict(zip(own_parts(tuple(flags)), flags, strict=True))}
    if (
        votes
        and not total
        and not given
        and not all(says(x, "vote|stimme|voix|voto") for x in counts)
        and len(counts) > 2
    ):
        choices.choose(
            "use",
            f"Do all of {listed(counts)} hold a candidate's votes? If not, name each that does with --use.",
            {"all": "they do", next(iter(counts)): "and so on"},
        )
    choices.say(f"Votes: {listed(counts)}; the most win.")
    return keys


def _long(sample: Sample, races: Ints, used: set[str], choices: Choices) -> Block:
    base = races.max() + 1
    varying = [x for x in sample.names if x not in used and sample.count(races, x) > 1.3 * base]
    flags = {x: f for x in sample.names if x not in used and (f := _flags(sample, x)) is not None}
    won = [
        x
        for x, f in flags.items()
        if (np.bincount(races, f == 1) == 1).mean() > 0.7
        and says(x, r"\bw[io]n|elected|result|gew")
    ]
    counts = {
        x: n
        for x, n in _counts(sample, used).items()
        if x in varying and x not in flags and n.max() > 1
    }
    counts = {
        x: n
        for x, n in counts.items()
        if says(x, r"vote|count|anzahl|stimme|voix|voto") and not says(x, "vorp|pct|percent|share")
    } or counts
    texts = [x for x in varying if sample.kind(x) == "text" and x not in flags]
    given = [sample.named(name) for name in choices["use"]]
    if not texts or not (won or counts or given):
        return {}
    parties = [x for x in texts if says(x, "part[yei]") and not says(x, r"\bid\b")]
    people = [
        x for x in texts if x not in parties and (says(x, "name|candidat") or not parties)
    ] or parties
    person = [max(people, key=lambda x: sample.count(races, x))]
    for pair in combinations(people, 2):
        if sample.count(races, *pair) > sample.count(races, *person) and all(
            says(x, "first|last|sur") for x in pair
        ):
            person = list(pair)
    columns: Block = {"candidate": one_or_list(person)}
    if parties := [x for x in parties if x not in person]:
        columns["party"] = min(parties, key=lambda x: (sample.distinct(x), -len(x)))
    if won and not set(given) & set(counts):
        columns["won"] = won[0]
        choices.say(f"Winner: {quoted(won[0])} marks one row in each race.")
    else:
        columns["votes"] = choices.choose(
            "use", "Which column holds the votes?", given or list(counts)
        )
        choices.say(f"Votes: {quoted(columns['votes'])}; the most win.")
    choices.say(
        f"Candidate: {listed(person)}"
        + (f", of the party in {quoted(columns['party'])}." if "party" in columns else ".")
    )
    return {"columns": columns}


def _details(sample: Sample, race: list[str], races: Ints, geography: Geography | None) -> Block:
    """A name and a region for races that go by a code, and their weights."""
    found, count = {}, races.max() + 1
    steady = [
        x
        for x in sample.names
        if x not in race
        and sample.count(races, x) == count
        and "" not in sample.table.coded(x).values
    ]
    coded = all(any(map(str.isdigit, value)) for value in sample.values(race[0])[:50])
    for name in steady:
        words = sample.kind(name) == "text" and not any(
            value[-4:].isdigit() for value in sample.values(name)[:50]
        )
        if words and coded and not geography and sample.count(name) == count:
            found.setdefault("name", name)
        elif (
            words
            and not geography
            and 1 < sample.count(name) < count
            and says(name, "region|state|land|province")
        ):
            found.setdefault("region", name)
        elif sample.kind(name) == "number" and says(name, r"^(electoral votes?|ev|weight)$"):
            found.setdefault("weight", name)
    return found


def listed_candidates(winners: list[str], votes: Counter[str]) -> list[str]:
    """Parties, or the candidates of one contest, and never the people who won one race each."""
    wins = Counter(winners)
    if not wins or len(wins) > _MOST_LISTED or (len(wins) > 2 and len(wins) > len(winners) / 2):
        return []
    names = [name for name, _ in wins.most_common()]
    return (
        names
        + [name for name, _ in votes.most_common(2) if name not in names][: max(2 - len(names), 0)]
    )
