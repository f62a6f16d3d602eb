"""Which columns name the races of a file, where no election's races are known to match."""

import numpy as np

from ballotscore.adding.choices import Choices
from ballotscore.adding.readings import whole_of
from ballotscore.adding.sample import Sample, says
from ballotscore.errors import refuse
from ballotscore.geography import GEOGRAPHIES, Geography

_RACE = r"race|seat|district|constituenc|riding|ward|kreis|\bwkr\b|gebiet|circonscription"


def geography_of(texts: list[str]) -> Geography | None:
    """One that knows most of the texts. Any small number is some region's code, so none counts."""
    some = texts[:: len(texts) // 200 + 1]
    for geography in GEOGRAPHIES.values():
        if sum(x[:1].isalpha() and bool(geography.find(x)) for x in some) > max(0.8 * len(some), 1):
            return geography
    return None


def own_races(sample: Sample, choices: Choices) -> tuple[list[str], Geography | None]:
    places = {x: found for x in sample.having("text") if (found := geography_of(sample.values(x)))}
    if given := [sample.named(name) for name in choices["race"]]:
        return given, places.get(given[0])
    if not places:
        return [_race_column(sample, choices)], None
    race = [max(places, key=sample.distinct)]
    for name in sample.having("number", "yes or no"):
        if says(name, r"district|\bcd\b|^special") and sample.count(*race, name) > sample.count(
            *race
        ):
            race.append(name)
    return race, places[race[0]]


def _race_column(sample: Sample, choices: Choices) -> str:
    labels = [x for x in sample.having("text", "number") if sample.is_label(x)]
    if not labels:
        raise refuse(choices.place, "no column names the races.", "Add one.")
    shared = [x for x in labels if 1 < sample.count(x) <= len(sample) / 1.5]
    unique = [x for x in labels if sample.count(x) == len(sample)]
    options = [x for x in shared if _has_one_outcome(sample, x)]
    options = options or [
        x for x in labels if says(x, _RACE) and sample.count(x) ** 2 >= len(sample)
    ]
    if not options and (not unique or any(says(x, "candidate") for x in labels)):
        options = [x for x in shared if _stands_together(sample, x)]
    if not (options := options or unique):
        return choices.choose("race", "Which column names the race?", labels)
    finest = max(options, key=lambda x: (says(x, _RACE), sample.count(x)))
    alike = [
        x for x in labels if sample.count(x, finest) <= 1.02 * min(map(sample.count, (x, finest)))
    ]
    alike = [x for x in alike if x == finest or sample.kind(x) == "text" or says(x, _RACE)]
    # Of a code and a name, the one with fewer values has no misspelling.
    return min(
        alike, key=lambda x: (sample.count(x), sample.kind(x) != "text" and not says(x, _RACE))
    )


def _has_one_outcome(sample: Sample, race: str) -> bool:
    """Whether each of its groups of rows has one winner, or figures that make a whole."""
    groups = sample.groups(race)
    if np.median(np.bincount(groups)) > 40:
        return False
    flags = filter(lambda each: each is not None, map(sample.flags, sample.names))
    if any((np.bincount(groups, each == 1) == 1).mean() > 0.9 for each in flags):
        return True
    figures = (
        sample.chances(x, unit) for x in sample.having("number") for unit in ("fraction", "percent")
    )
    return any(x is not None and whole_of(x, groups, "percent") for x in figures)


def _stands_together(sample: Sample, race: str) -> bool:
    """A race's few rows follow one another. A region's may too, but they are many."""
    groups = sample.groups(race)
    runs = (np.diff(groups) != 0).sum() < 1.2 * sample.count(race)
    return bool(runs and 2 <= np.median(np.bincount(groups)) <= 25)
