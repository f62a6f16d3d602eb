"""The keys for a file without chances: picks, shares of the vote, or ratings."""

import numpy as np

from ballotscore.adding.chances import odd_cells, owners, respellings
from ballotscore.adding.choices import Block, Choices
from ballotscore.adding.readings import Last, Reading
from ballotscore.adding.sample import is_earlier, says
from ballotscore.adding.splits import RATING
from ballotscore.errors import listed, quoted

FORECAST = r"predict|forecast|pick|project|\bcall|favou?rite|winner|prognos"


def rating_columns(last: Last) -> list[str]:
    def is_rated(name: str) -> bool:
        values = last.sample.values(name)
        return 1 < len(values) <= 60 and sum(says(x, RATING) for x in values) > len(values) / 2

    return [x for x in last.sample.having("text") if x not in last.used and is_rated(x)]


def pick_columns(last: Last) -> list[str]:
    """Those that name a candidate in each race, and mostly its winner."""
    if last.whose:
        return []
    names = [
        x
        for x in last.sample.having("text")
        if x not in last.used and x not in rating_columns(last)
    ]
    return [x for x in names if last.known.naming(last.sample.table.texts(x), last.race) > 0.3]


def share_keys(last: Last, options: list[Reading], choices: Choices) -> Block:
    year = last.sample.year
    options = [x for x in options if not is_earlier(x.columns[0], year)] or options
    by_name = {each.columns[0]: each for each in options}
    answers = {
        x: f"with {listed(each.columns[1:])}" * bool(each.columns[1:])
        for x, each in by_name.items()
    }
    if all(is_earlier(name, year) for name in answers) and not choices["use"]:
        answers["none"] = "they are no forecast"
    if (answer := choices.choose("use", "Which columns forecast the vote?", answers)) == "none":
        return {}
    reading, keys = by_name[answer], dict[str, object]()
    shares: Block = {"quantity": "share", "estimate": reading.columns[0]}
    if reading.long and last.whose:
        top = np.zeros(last.race.max() + 1)
        np.fmax.at(top, last.race, reading.values[:, 0])
        meanings = respellings(last, last.whose, reading.values[:, 0] == top[last.race], choices)
        keys |= {"read_as": meanings} if meanings else {}
    else:
        names = owners(last, reading, choices)
        shares["estimate"] = dict(zip(names, reading.columns, strict=True))
        leaders = np.array(names)[np.nan_to_num(reading.values).argmax(axis=1)]
        agreeing = {x: (_picked(last, x) == leaders).mean() for x in pick_columns(last)}
        if agreeing and agreeing[name := max(agreeing, key=agreeing.__getitem__)] >= 0.95:
            keys |= pick_keys(last, name, "it names the party with the top share", choices)
    choices.say(
        f"Shares of the vote: {listed(reading.columns)}; they make a whole, and are too even to "
        "be chances."
    )
    shares |= {"unit": reading.unit} if reading.unit != "fraction" else {}
    return keys | {"shares": shares} | odd_cells(last.sample, reading.columns, choices)


def _picked(last: Last, name: str) -> np.ndarray:
    meant = {x: last.known.like(x) or x for x in last.sample.table.coded(name).values}
    return np.array([meant[x] for x in last.sample.table.texts(name)])


def pick_keys(last: Last, name: str, why: str, choices: Choices) -> Block:
    choices.say(f"Picks: {quoted(name)}; {why}.")
    meanings = respellings(last, name, np.ones(len(last.race), dtype=bool), choices)
    return {"columns": {"pick": name}} | ({"read_as": meanings} if meanings else {})


def word_keys(last: Last, choices: Choices) -> Block:
    """Picks or ratings. Who holds a seat, and who won it, look just like picks."""
    picks, ratings = pick_columns(last), rating_columns(last)
    winners = np.array(last.known.winners)[last.race]
    doubted = {x for x in picks if is_earlier(x, last.sample.year)}
    doubted |= {x for x in picks if len(winners) >= 20 and (_picked(last, x) == winners).all()}
    likely = [x for x in picks if x not in doubted and says(x, FORECAST)]
    latest = [x for x in ratings if not says(x, r"\b(prev|old|last|prior|former)")]
    likely = (
        likely
        or latest
        or ratings
        or [x for x in picks if x not in doubted and not says(x, "party")]
    )
    answers = dict.fromkeys([*picks, *ratings] if choices["use"] or not likely else likely, "")
    if not likely and not choices["use"]:
        answers["none"] = "it says who held or won each race"
    if (name := choices.choose("use", "Which column is the forecast?", answers)) == "none":
        return {}
    if name in ratings:
        choices.say(
            f"Ratings: {quoted(name)}. They are shown, and scored only if `ratings` says what "
            "each means."
        )
        return {"kind": "ratings", "columns": {"rating": name}}
    return pick_keys(last, name, "it names one candidate in each race", choices)
