"""The keys for a file's chances: which columns, whose they are, and in what unit."""

import re
from collections import Counter, defaultdict
from itertools import permutations
from string import digits

import numpy as np

from ballotscore.adding.choices import Block, Choices, in_pairs, one_or_list
from ballotscore.adding.dating import day_in
from ballotscore.adding.known import AGREEMENT, SAFE
from ballotscore.adding.readings import SHARE, Last, Reading
from ballotscore.adding.sample import Sample, is_earlier, says, tokens
from ballotscore.election import Floats, Ints
from ballotscore.errors import listed, quoted, refuse
from ballotscore.tabular.numbers import ODDS
from ballotscore.text.dates import end_of
from ballotscore.text.names import fold

_PRICE = r"price|\b(bid|ask|close)\b"
_BOOK = r"\b(bid|ask|buy|sell|close|previous)\b"


def choose_reading(
    last: Last,
    options: list[Reading],
    history: tuple[Sample, Ints, Ints],
    name: str,
    choices: Choices,
) -> Reading:
    """`history` holds all rows, with each one's entrant and time."""
    wholes = [each for each in options if each.whole]
    options = [
        x
        for x in options
        if x.whole or not wholes or (x.long and says(x.columns[0], f"{_PRICE}|odds"))
    ]
    if not wholes and not options[0].long:
        owned = [x for x in options if last.known.owner(x.values[:, 0], last.race)]
        options = owned or [x for x in options if says(x.columns[0], "prob|chance|win")] or options
    config = last.known.config
    days = [day_in(each.columns[0], config.spec.date) for each in options]
    if options[1:] and all(days):
        early = [
            (day, n)
            for n, day in enumerate(days)
            if day and end_of(day, config.zone) <= config.cutoff
        ]
        choices.say("It has a column for each day, and the last before the cut-off is used.")
        return options[max(early or [(config.spec.date, 0)])[1]]
    if not choices["use"]:
        current = [x for x in options if not is_earlier(x.columns[0], last.sample.year)]
        options = _without_repeats(last, current or options) + _rivals(last, options)
    named = [x for x in options if set(tokens(name)) <= set(tokens(x.columns[0]))]
    if options[1:] and len(named) == 1 and not choices["use"]:
        choices.say(f"Of its models, {quoted(named[0].columns[0])} has that name.")
        return named[0]
    if len(options) > 1 and all(len(each.columns) == 1 for each in options):
        options = _among_prices(options, history, choices)
    trades = [x for x in options if says(x.columns[0], r"^last (trade|price)")]
    if len(trades) == 1 and not choices["use"]:
        book = all(says(x.columns[0], _BOOK) for x in options if x is not trades[0])
        options = trades if book else options
    options = [x for n, x in enumerate(options) if not any(_same(x, y) for y in options[:n])]
    by_name = {each.columns[0]: each for each in options}
    answers = {
        x: f"with {listed(each.columns[1:])}" * bool(each.columns[1:])
        for x, each in by_name.items()
    }
    return by_name[choices.choose("use", "Which column holds the chances to score?", answers)]


def _without_repeats(last: Last, options: list[Reading]) -> list[Reading]:
    """A file may give each candidate's chance, and each party's too. The fuller stands for both."""
    wide = [x for x in options if x.whole and not x.long]
    wide.sort(
        key=lambda x: (round(np.abs(np.nansum(x.values, axis=1) - 1).max(), 2), len(x.columns))
    )
    tops = [np.nan_to_num(each.values).max(axis=1) for each in wide]
    repeats = [
        each
        for each, top in zip(wide[1:], tops[1:], strict=True)
        if (close := tops[0] < 0.99).any() and (np.abs(top - tops[0])[close] < 1e-4).mean() > 0.8
    ]
    return [each for each in options if not any(each is other for other in repeats)]


def _rivals(last: Last, options: list[Reading]) -> list[Reading]:
    """Other columns that run so close to these that they may be another model's, if a timid one."""
    taken, found = {name for each in options for name in each.columns}, []
    for name in () if options[0].long else last.numbers():
        values = last.in_unit(name, options[0].unit)
        if (
            values is None
            or name in taken
            or says(name, rf"{SHARE}|\b(if|given)\b")
            or is_earlier(name, last.sample.year)
        ):
            continue
        columns = (own for each in options for own in each.values.T)
        if any(_runs_with(values, own) for own in columns):
            found.append(Reading((name,), options[0].unit, values[:, None], None, "chances"))
    return found


def _runs_with(values: Floats, other: Floats) -> bool:
    a, b = (each[~np.isnan(values + other)] for each in (values, other))
    if len(a) < len(values) / 2 or b.std() < 0.2 or np.allclose(a, b, atol=0.0051):
        return False
    return bool(np.abs(a - b).mean() < b.std() / 3 and a.std() > 0.6 * b.std())


def _same(a: Reading, b: Reading) -> bool:
    return a.values.shape == b.values.shape and np.allclose(a.values, b.values, equal_nan=True)


def _among_prices(
    options: list[Reading], history: tuple[Sample, Ints, Ints], choices: Choices
) -> list[Reading]:
    """A day's close is the next day's open. A bid is never above its ask."""
    sample, entrant, times = history
    order = np.lexsort((times, entrant))
    every = {
        x.columns[0]: own[order]
        for x in options
        if (own := sample.chances(x.columns[0], x.unit)) is not None
    }
    follows = (entrant[order][1:] == entrant[order][:-1]) & (times[order][1:] > times[order][:-1])
    table = np.nan_to_num(list(every.values()))
    ends = [
        x
        for x, own in zip(every, table, strict=True)
        if (own == table.max(0)).all() or (own == table.min(0)).all()
    ]
    leads: dict[str, float] = {}
    for a, b in permutations([x for x in every if x not in ends], 2):
        if (moved := follows & (every[a] != every[b])[:-1]).sum() >= 5:
            forth, back = (
                (every[x][:-1] == every[y][1:])[moved].mean() for x, y in ((a, b), (b, a))
            )
            leads[a] = max(forth - back, leads.get(a, 0))
    closes = [a for a in leads if leads[a] > 0.3] or [
        a for a in every if says(a, r"\bclose") and any(says(b, r"\bopen") for b in every)
    ]
    if len(closes) == 1:
        choices.say(
            f"Of its prices, {quoted(closes[0])} is the close, at which the next period opens."
        )
        return [each for each in options if each.columns == (closes[0],)]
    books = [
        (a, b)
        for a, b in permutations(options, 2)
        if a.long
        and says(a.columns[0], r"\b(bid|sell)")
        and says(b.columns[0], r"\b(ask|buy|offer)")
        and not (a.values > b.values).any()
    ]
    if len(books) != 1:
        return options
    bid, ask = books[0]
    book = bid._replace(columns=bid.columns + ask.columns, values=(bid.values + ask.values) / 2)
    return [book, *(each for each in options if each is not bid and each is not ask)]


def own_parts(names: tuple[str, ...]) -> list[str]:
    """What tells some columns apart, such as Biden and Trump in p_Biden and p_Trump."""
    common = set(tokens(names[0])).intersection(*map(tokens, names))
    spaced = (re.sub(r"(?<=[a-z])(?=[A-Z])", "\0", name) for name in names)
    parts = [
        re.sub(
            r"[\W_]+",
            " ",
            re.sub(r"\d+|[^\W\d_]+", lambda w: w[0] * (fold(w[0]) not in common), x).replace(
                "\0", ""
            ),
        ).strip()
        for x in spaced
    ]
    return parts if all(parts) and len(set(parts)) == len(parts) else list(names)


def owners(last: Last, reading: Reading, choices: Choices) -> list[str]:
    """Whose figure each column of a wide file holds."""
    known, lone = last.known, len(reading.columns) == 1
    given = {
        last.sample.named(column): name
        for name, _, column in (x.rpartition("=") for x in choices["use"])
        if name
    }
    parts = own_parts(reading.columns)
    exact = [known.exact(part) or known.exact(part.rstrip(digits)) for part in parts]
    found: list[str | None] = []
    for column, part, values, sure in zip(
        reading.columns, parts, reading.values.T, exact, strict=True
    ):
        named = sure or (
            known.in_header(column)
            if lone
            else known.like(part.rstrip(digits)) or known.in_header(part)
        )
        named = None if named in exact and not sure else named
        safe = known.owner(values, last.race) if reading.holds == "chances" else None
        safe = None if lone and says(column, r"incumb|\bfav|leader") else safe
        if column in given or (column == reading.columns[0] and choices["whose"]):
            found.append(given.get(column) or choices["whose"][0])
        elif named and safe and safe[0] != named:
            question = (
                f"Whose chance is {quoted(column)}? Its name says {named}, and its safe races "
                f"say {safe[0]}."
            )
            found.append(choices.choose("whose", question, [named, safe[0]]))
        else:
            found.append(named or (safe and safe[0]))
            if safe and not named:
                choices.say(
                    f"{quoted(column)} is the chance of {safe[0]}, going by its {safe[1]} safe "
                    "races."
                )
    top = np.nan_to_num(reading.values).argmax(axis=1)
    for index in (n for n, name in enumerate(found) if not name and not lone):
        found[index] = known.unclaimed(parts[index], last.race[top == index], found)
    main = [n for n, values in enumerate(reading.values.T) if lone or np.nanmax(values) > 0.5]
    for index in (n for n in main if not found[n]):
        free = [name for name in known.sides if name not in found]
        if free and (lone or known.sides[2:] == [] or set(free) & set(known.winners)):
            _check_one_side(last, reading, index, choices)
            rest = {parts[index]: "someone else"} if not lone and known.sides[2:] else {}
            question = (
                f"Whose figure is {quoted(reading.columns[index])}? Too few of its races are "
                "safe to tell."
            )
            option = "whose" if index == 0 else f"read-as {parts[index]}="
            found[index] = choices.choose(option, question, dict.fromkeys(free, "") | rest)
    return [
        (name and (known.exact(name) or name)) or part
        for name, part in zip(found, parts, strict=True)
    ]


def _check_one_side(last: Last, reading: Reading, index: int, choices: Choices) -> None:
    values, known = reading.values[:, index], last.known
    high, low = (known.winners_of(last.race[rows]) for rows in (values >= SAFE, values <= 1 - SAFE))
    right = max(high.count(name) + len(low) - low.count(name) for name in known.sides)
    safe = len(high + low) * (reading.holds == "chances" and len(reading.columns) <= 2)
    if safe >= 8 and right < AGREEMENT * safe:
        raise refuse(
            choices.place,
            f"going by its safe races, {quoted(reading.columns[index])} is no one candidate's "
            "chance. It may be that of a change of hands, or of someone else in each row.",
            "Add a column that names the candidate whose chance each row holds. If it is always "
            "the same one, name them with --whose.",
        )


def respellings(last: Last, column: str, favoured: np.ndarray, choices: Choices) -> dict[str, str]:
    """What the names in a column stand for, where the config does not have that spelling.

    `favoured` marks the rows whose races may be taken as evidence.
    """
    known, texts = last.known, last.sample.table.texts(column)
    races = defaultdict(set)
    for text, race in zip(texts, last.race.tolist(), strict=True):
        races[text].add(race)
    given = {fold(text): meant for text, meant in choices.pairs("read-as")}
    meant = {text: given.get(fold(text)) or known.exact(text) for text in races if text}
    wins: dict[str, list[str]] = defaultdict(list)
    for row in np.flatnonzero(favoured).tolist():
        wins[texts[row]] += known.winners_of(last.race[row : row + 1])
    found = {}
    for text in sorted((x for x in meant if not meant[x]), key=lambda x: -len(races[x])):
        name, count = (Counter(wins[text]).most_common(1) or [("", 0)])[0]
        evident = count >= 3 and count >= 0.8 * len(wins[text]) and name not in meant.values()
        own = last.race[favoured & (np.array(texts) == text)]
        name = name if evident else known.unclaimed(text, own, meant.values()) or ""
        name = known.like(text) or name
        # Beside a Republican, an Independent Republican is someone else.
        if name and not any(other == name and races[x] & races[text] for x, other in meant.items()):
            found[text] = meant[text] = name
    if found:
        choices.say(f"Names: {in_pairs(found)}.")
    return found


def chance_keys(last: Last, reading: Reading, whole: Sample, choices: Choices) -> Block:
    known, columns, keys = last.known, reading.columns, dict[str, object]()
    named: list[str] = []
    if reading.long and last.whose:
        roles = ["bid", "ask"] if columns[1:] else ["probability"]
        keys["columns"] = dict(zip(roles, columns, strict=True))
        meanings = respellings(
            last, last.whose, reading.values[:, 0] / reading.scale >= SAFE, choices
        )
        keys |= {"read_as": meanings} if meanings else {}
        named = [meanings.get(x) or known.exact(x) or x for x in last.sample.values(last.whose)]
    else:
        by_owner = defaultdict(list)
        for name, column in zip(named := owners(last, reading, choices), columns, strict=True):
            by_owner[name].append(column)
        keys["probabilities"] = {name: one_or_list(own) for name, own in by_owner.items()}
        if day := day_in(columns[0], known.config.spec.date):
            keys["issued"] = str(day)
    why = "they make a whole in each race" if reading.whole else "the other side gets the rest"
    choices.say(f"Chances: {listed(columns)}; {why}.")
    others = [name for name in known.sides if name not in named]
    if others and len(set(named)) == 1 and len(known.config.spec.candidates) != 2:
        keys["rest"] = choices.choose("set rest=", "Who gets the rest of each chance?", others)
    priced = any(sign in x for x in last.sample.values(columns[0])[:5] for sign in "$¢")
    keys |= {"unit": reading.unit} if reading.unit != "fraction" else {}
    keys |= (
        {"kind": "market"}
        if priced or reading.unit in ODDS or all(says(x, _PRICE) for x in columns)
        else {}
    )
    if reading.scale != 1:
        choices.say(
            f"Each race adds up to {reading.whole:.2g}, so the figures are divided by their sum."
        )
        keys["normalize"] = True
    return keys | odd_cells(whole, columns, choices)


def odd_cells(sample: Sample, columns: tuple[str, ...], choices: Choices) -> Block:
    keys: Block = {}
    if words := list(dict.fromkeys(x for name in columns for x in sample.odd_words(name))):
        choices.say(f"{listed(words)} among the figures is read as an empty cell.")
        keys["missing"] = words
    bounds = {x: end for name in columns for x, end in sample.bounds(name).items()}
    if bounds and "stands_for" not in dict(choices.pairs("set")):
        edges = {x: float(re.sub(r"[^\d.]", "", x.replace(",", "."))) for x in bounds}
        edges = {
            x: edge / (100 if "%" in x or max(edges.values()) >= 1 else 1)
            for x, edge in edges.items()
        }
        answers = {"halfway": "so <1% is 0.5%", "edge": "so <1% is 1%"}
        half = (
            choices.choose("bounds", f"What do {listed(bounds)} stand for?", answers) == "halfway"
        )
        keys["stands_for"] = {
            x: round((edge + bounds[x]) / 2 if half else edge, 9) for x, edge in edges.items()
        }
    return keys
