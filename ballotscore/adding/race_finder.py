"""Which column, pair of columns or part of a file's name says what race a row is about."""

import re
from collections import defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from functools import cached_property
from itertools import permutations
from pathlib import PurePosixPath

import numpy as np

from ballotscore.adding.choices import Block, Choices, in_pairs, one_or_list
from ballotscore.adding.known import Known
from ballotscore.adding.sample import Sample
from ballotscore.config.models import Forecasts
from ballotscore.election import Ints
from ballotscore.errors import listed, quoted
from ballotscore.files import RACE, race_in
from ballotscore.sources.ids import CANDIDATE, parse_id, with_candidates
from ballotscore.sources.near_misses import words_of
from ballotscore.sources.races import race_labels
from ballotscore.tabular.numbers import MISSING
from ballotscore.tabular.table import Codes
from ballotscore.text.names import fold

_WHOLE = re.compile(r"national|nationwide|total|overall|all|us|usa|unitedstates|uk|gb|popularvote")
DRAWS = 100
"""Fewer rows than this are no simulations."""
_PAIRED = 14
_TRIED = 40


@dataclass(frozen=True)
class Match:
    """The rows of a sample under some keys, beside the results' races."""

    sample: Sample
    known: Known

    @cached_property
    def _labelled(self) -> tuple[list[tuple[str, str]], Codes]:
        keys = {
            k: v
            for k, v in self.sample.keys.items()
            if k in ("race", "race_format", "office", "read_as")
        }
        columns = {
            k: v for k, v in self.sample.keys.get("columns", {}).items() if k in ("race", "office")
        }
        return race_labels(self.sample.table, Forecasts.model_validate(keys | {"columns": columns}))

    @property
    def labels(self) -> list[tuple[str, str]]:
        return self._labelled[0]

    @property
    def codes(self) -> Codes:
        return self._labelled[1]

    @cached_property
    def found(self) -> list[list[int]]:
        return [self.known.races.find(*label) if label[0] else [] for label in self.labels]

    @cached_property
    def race(self) -> Ints:
        """Each row's, or −1."""
        return np.array([each[0] if len(each) == 1 else -1 for each in self.found])[self.codes]

    @cached_property
    def covered(self) -> set[int]:
        return {race for each in self.found for race in each}

    @property
    def fit(self) -> float:
        """The races in both the file and the results, as a share of those in either."""
        strangers = sum(not each for each in self.found)
        return len(self.covered) / (len(self.known.races.all) + strangers)

    @property
    def columns(self) -> list[str]:
        named = self.sample.keys.get("columns", {}).get("race", [])
        return [named] if isinstance(named, str) else named


def find_race(sample: Sample, known: Known, choices: Choices) -> Match | None:
    if given := [sample.named(name) for name in choices["race"]]:
        plain = Match(sample.add(columns={"race": one_or_list(given)}), known)
        return max([plain, *_formats(sample, known, given[:1] * (not given[1:]))], key=_rank)
    if "race" in sample.keys:
        return Match(sample, known)
    races = len(known.races.all)
    names = [
        x
        for x in sample.having("text", "number")
        if sample.is_label(x) and sample.distinct(x) <= 50 * races + 1_000
    ]
    options = [Match(sample.add(columns={"race": name}), known) for name in names]
    options = [each for each in options if _is_telling(each)]
    if not any(len(each.covered) == races for each in options):
        others = [*_formats(sample, known, names), *_pairs(sample, known, names)]
        options += filter(_is_telling, others)
    options = options or [each for each in _by_file(sample, known) if each.covered]
    if not options and races == 1:
        options = [Match(sample.add(race=known.races.all[0].id), known)]
    if not options:
        return None
    best = max(options, key=_rank)
    rivals = [x for x in options if _rank(x)[:2] == _rank(best)[:2] and _disagree(best, x)]
    if rivals:
        by_name = {each.columns[-1]: each for each in [best, *rivals]}
        return by_name[choices.choose("race", "Which column names the race?", list(by_name))]
    return best


def _is_numeric(match: Match) -> bool:
    return all(match.sample.kind(name) != "text" for name in match.columns)


def _is_telling(match: Match) -> bool:
    """Any column of small numbers matches some numbered races, and a party's code some state."""
    share = sum(map(bool, match.found)) / len(match.found)
    if _is_numeric(match):
        counted = len(match.covered) > 0.5 * len(match.known.races.all)
        written = all(fold(text).replace("-", "").isdigit() for text in match.known.races.written)
        return share >= 0.9 and (counted or written)
    return bool(match.covered) and (
        share >= 0.5 or len(match.covered) > 0.3 * len(match.known.races.all)
    )


def _rank(match: Match) -> tuple[int, bool, bool, int]:
    return (
        len(match.covered),
        not _is_numeric(match),
        "race_format" not in match.sample.keys,
        -len(match.columns),
    )


def _disagree(a: Match, b: Match) -> bool:
    return bool(((a.race != b.race) & (a.race >= 0) & (b.race >= 0)).mean() > 0.1)


def _pairs(sample: Sample, known: Known, names: list[str]) -> Iterator[Match]:
    few = [name for name in names + sample.having("yes or no") if sample.distinct(name) > 1]
    few = sorted(few, key=lambda name: sample.distinct(name) > 120)[:_PAIRED]
    some = sample.keep(np.arange(len(sample)) % (len(sample) // _TRIED + 1) == 0)
    for pair in permutations(few, 2):
        if (Match(some.add(columns={"race": list(pair)}), known).race >= 0).any():
            yield Match(sample.add(columns={"race": list(pair)}), known)


def _formats(sample: Sample, known: Known, names: list[str]) -> Iterator[Match]:
    for name in (name for name in names if sample.kind(name) == "text"):
        if (pattern := _pattern(sample.values(name), known, offices=True)) and pattern != RACE:
            yield Match(sample.add(columns={"race": name}, race_format=pattern), known)


def _by_file(sample: Sample, known: Known) -> Iterator[Match]:
    paths = [origin.public.partition(" (")[0] for origin in sample.table.origins]
    if len(paths) == 1:
        for start, end, _ in sorted(
            _spans(stem := PurePosixPath(paths[0]).stem, known), key=lambda s: s[0] - s[1]
        ):
            text = stem[start:end]
            if not text.isdigit() and (len(text) > 2 or text.isupper()):
                yield Match(sample.add(race=text), known)
    elif pattern := _pattern(paths, known, offices=False):
        origins = [
            x._replace(race=race_in(pattern, path))
            for x, path in zip(sample.table.origins, paths, strict=True)
        ]
        if all(origin.race for origin in origins):
            yield Match(sample.with_origins(origins).add(file=pattern), known)


def _spans(text: str, known: Known) -> Iterator[tuple[int, int, tuple[int, ...]]]:
    """Each run of words in `text` that names a race."""
    words = list(re.finditer(r"\d+|[^\W\d_]+", text))[-30:]
    for index, first in enumerate(words):
        for last in words[index : index + 6]:
            if found := known.races.find(text[first.start() : last.end()]):
                yield first.start(), last.end(), tuple(found)


def _pattern(texts: Sequence[str], known: Known, *, offices: bool) -> str | None:
    """What the texts have in common around their races."""
    races: dict[str, set[object]] = defaultdict(set)
    keys = set(map(known.races.spelling.office, known.races.offices)) if offices else set()

    def slot(word: re.Match[str]) -> str:
        return "{office}" if known.races.spelling.office(word[0]) in keys else word[0]

    for text in texts[:: len(texts) // _TRIED + 1]:
        for start, end, found in (
            _spans(text, known) if len(text) < 200 and not re.search("[{}*]", text) else ()
        ):
            before, after = (re.sub(r"[^\W\d_]+", slot, x) for x in (text[:start], text[end:]))
            if (before + after).count("{office}") < 2:
                races[before + RACE + after].add(found)
    best = max(races, key=lambda each: (len(races[each]), -len(each)), default=None)
    if not best or len(races[best]) < 2:
        return None
    return _with_candidate(best, texts, known) if offices else best


def _with_candidate(pattern: str, texts: Sequence[str], known: Known) -> str:
    """Where a market has a question for each party, the pattern must fit them all."""

    def fits(each: str) -> int:
        return sum(bool(known.races.find(parse_id(text, each).race)) for text in texts[:400])

    words = list(re.finditer(r"\{\w+\}|[^\W\d_]+", pattern))
    spans = (
        (first.start(), last.end())
        for index, last in enumerate(words)
        if known.like(last[0]) and "{" not in last[0]
        for first in words[max(0, index - 2) : index + 1][::-1]
    )
    others = [pattern[:a] + CANDIDATE + pattern[b:] for a, b in spans if "{" not in pattern[a:b]]
    return max([pattern, *others], key=fits)


def spread_out(sample: Sample, known: Known) -> Sample:
    """A file with a column for each race, as a contest's form gives, is read as a row for each."""
    pattern = _pattern(sample.names, known, offices=False)
    names = [x for x in sample.names if known.races.find(parse_id(x, pattern).race)]
    others = [name for name in sample.names if name not in names]
    entrants = any(
        sample.kind(x) == "text" and sample.distinct(x) > len(sample) / 5 for x in others
    )
    labelled = others and (entrants or sample.having("time") or len(sample) < DRAWS)
    wide = len(names) >= max(3, len(known.races.all) / 2)
    return sample.stacked(names) if wide and labelled else sample


def named_candidates(match: Match) -> Match:
    """With a column for whom each id names, if the format says."""
    sample = match.sample
    if CANDIDATE not in sample.keys.get("race_format", ""):
        return match
    spec = Forecasts.model_validate({"race_format": sample.keys["race_format"]})
    table = with_candidates(sample.table, match.columns[0], spec)
    return Match(replace(sample, table=table), match.known)


def describe(match: Match) -> str:
    keys, total = match.sample.keys, len(match.known.races.all)
    if "race" in keys:
        return f"Race: all of it is about {quoted(keys['race'])}."
    where = " with ".join(map(quoted, match.columns)) or "the name of each file"
    where += f", read as {quoted(keys['race_format'])}," if "race_format" in keys else ""
    return f"Race: {where} gives {len(set(match.race.tolist()) - {-1}):,} of the {total:,} races."


def settle_strangers(match: Match, choices: Choices) -> Match:
    """Rows that match no race are respelled, or left out, so that every other row has one."""
    sample, known, races = match.sample, match.known, match.known.races
    strangers = {
        text: code
        for code, (text, office) in enumerate(match.labels)
        if not match.found[code] and not races.spelling.is_ignored(text, office)
    }
    taken, read_as, ignored = set(match.covered), {}, []
    others = [Match(sample.add(columns={"race": x}), known) for x in sample.having("text")] * bool(
        strangers
    )
    others = [x for x in others if len(x.covered) > len(taken) / 2 and not _disagree(match, x)]
    for text, code in strangers.items():
        meant = {race for each in others for race in each.race[match.codes == code].tolist()} - {-1}
        near = races.resembling(text, taken) if len(strangers) < 200 else None
        if text and len(meant) == 1 and not meant & taken:
            read_as[text] = races.all[min(meant)].id
            taken |= meant
        elif near and words_of(near) == words_of(text) and not taken & set(races.find(near)):
            read_as[text] = near
            taken.update(races.find(near))
        else:
            ignored.append(text)
    for text in list(ignored):
        free = [race.id for index, race in enumerate(races.all) if index not in taken]
        plain = fold(text) in MISSING or _WHOLE.fullmatch(fold(text)) or races.spelling.area(text)
        if free and not plain and not {fold(text), "unmatched"} & set(map(fold, choices["ignore"])):
            near = races.resembling(text, taken)
            answers = dict.fromkeys([near, *free] if near else free, "") | {
                "nothing": "leave it out"
            }
            question = (
                f"Which race is {quoted(text)}? It is one of {len(ignored):,} that are not in the "
                f"results, while {len(free):,} there have no forecast. --ignore unmatched leaves "
                "all out."
            )
            if (answer := choices.choose(f"read-as {text}=", question, answers)) != "nothing":
                read_as[text] = answer
                taken.update(races.find(answer))
                ignored.remove(text)
    keys: Block = {"read_as": read_as} if read_as else {}
    if read_as:
        choices.say(f"Respelled: {in_pairs(read_as)}.")
    if ignored:
        choices.say(f"Left out, as no race of this election: {listed(ignored)}.")
        keys |= {"ignore_races": own} if (own := list(filter(None, ignored))) else {}
        keys |= (
            {"where": {match.columns[0]: {"not": ""}}} if "" in ignored and match.columns else {}
        )
    settled = Match(sample.add(**keys), known)
    return Match(
        settled.sample.keep(np.array([bool(x) for x in settled.found])[settled.codes]), known
    )
