"""Which columns of a file of results hold votes."""

from itertools import permutations

import numpy as np

from ballotscore.adding.chances import own_parts
from ballotscore.adding.choices import Block, Choices
from ballotscore.adding.sample import Sample, is_earlier, says
from ballotscore.election import Floats, Ints
from ballotscore.errors import listed, quoted, refuse

_NO_COUNT = r"electora|major|turnout|regist|margin|\b(id|fips|code|year|version|ev)\b"
_NOBODYS = r"total|valid|absten|ballot|spoil|reject"
_VOTES = r"^(?!.*(vorp|pct|percent|share)).*(vote|count$|anzahl|stimmen|voix|voto)"


def _counts(sample: Sample, names: list[str]) -> dict[str, Floats]:
    """Beside counts, percentages and differences are none."""
    numbers = [x for x in names if sample.kind(x) == "number" and not says(x, _NO_COUNT)]
    current = [x for x in numbers if not is_earlier(x, sample.year) or says(x, "result|actual")]
    counts = {name: np.nan_to_num(sample.amounts(name)) for name in current}
    counts = {name: each for name, each in counts.items() if each.max() > 1 and each.min() >= 0}
    if all(each.max() <= 100 for each in counts.values()):
        return counts
    return {x: each for x, each in counts.items() if not _is_percentage(sample, x, each)}


def _is_percentage(sample: Sample, name: str, values: Floats) -> bool:
    signed = "%" in name + sample.values(name)[0]
    return bool(values.max() <= 100 and (signed or (values % 1).any() or values.max() == 100))


def wide_votes(sample: Sample, names: list[str], choices: Choices) -> Block:
    """A column for each candidate: those of --use, or else those of `names` that fit."""
    given = {sample.named(c): who for who, _, c in (x.rpartition("=") for x in choices["use"])}
    counts = _counts(sample, list(given) or names)
    counts = counts if given else _without_sums(counts)
    if len(counts) < 2:
        return {}
    parts = dict(zip(counts, own_parts(tuple(counts)), strict=True))
    if all(map(str.isdigit, parts.values())) and not all(given.get(x) for x in counts):
        raise refuse(
            choices.place,
            f"{listed(counts)} do not say whose votes they hold.",
            "If each is one candidate's in every race, name them as --use CANDIDATE=COLUMN. If "
            "other columns name the candidates race by race, save a row for each candidate.",
        )
    for name in () if given else _doubted(counts, parts):
        question, answers = f"Is {quoted(name)} a candidate?", {"nothing": "no", parts[name]: "yes"}
        if choices.choose(f"read-as {name}=", question, answers) == "nothing":
            del counts[name]
    keys: Block = {"votes": {given.get(name) or parts[name]: name for name in counts}}
    for name in (x for x in sample.having("number") if x not in counts):
        if 0.9 < np.nanmedian(sum(counts.values()) / np.maximum(sample.amounts(name), 1)) < 1.05:
            return keys | {"columns": {"total": name}}
    return keys


def _without_sums(counts: dict[str, Floats]) -> dict[str, Floats]:
    """An electorate is its voters and the rest. A total is never less than all other columns."""
    everything = sum(counts.values())
    for three in permutations(sorted(counts, key=lambda x: -counts[x].sum())[:5], 3):
        whole, voters, others = map(counts.__getitem__, three)
        cast = everything - whole - voters - others
        if (whole == voters + others).all() and np.allclose(cast, voters, rtol=0.1):
            return _without_sums({x: each for x, each in counts.items() if x not in three})
    if named := [name for name in counts if says(name, _NOBODYS)]:
        return _without_sums({name: each for name, each in counts.items() if name not in named})
    top = max(counts, key=lambda name: counts[name].sum(), default="")
    if len(counts) > 2 and (2.02 * counts[top] >= everything).all():
        return _without_sums({name: each for name, each in counts.items() if name != top})
    return counts


def _doubted(counts: dict[str, Floats], parts: dict[str, str]) -> list[str]:
    """Columns that would win a race, and are headed by a phrase where the others have a name."""
    winners = {list(counts)[n] for n in np.argmax(list(counts.values()), axis=0).tolist()}
    phrases = [x for x in counts if " " in parts[x] and parts[x].split()[-1].islower()]
    odd = phrases if len(phrases) < len(counts) / 2 else []
    return [name for name in odd if name in winners and not says(name, r"\bothers?\b")]


def long_votes(sample: Sample, race: Ints, person: Ints, names: list[str]) -> list[str]:
    """The columns that may hold each row's votes."""
    counts = _counts(sample, names)
    hinted = [name for name in counts if says(name, f"{_VOTES}|^total$")] or list(counts)
    for name in hinted:  # early votes are part of all votes
        others = [each for other, each in counts.items() if other != name and other in hinted]
        if others and all((each <= counts[name]).all() for each in others):
            return [name]
    if len(hinted) != 1:
        return hinted
    own = counts[hinted[0]]
    parts = [
        name
        for name, each in counts.items()
        if 0.1 < each.sum() / own.sum() < 10
        and (_leaders(race, person, own + each) != _leaders(race, person, own)).any()
    ]
    return hinted + parts


def _leaders(race: Ints, person: Ints, votes: Floats) -> Ints:
    order = np.lexsort((np.bincount(person, votes)[person], race))
    best = np.zeros(race.max() + 1, dtype=np.int64)
    best[race[order]] = person[order]
    return best
