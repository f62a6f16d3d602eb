"""Which column says when a row was issued, or else what the file's name says."""

import re
from datetime import date, datetime, timedelta
from typing import NamedTuple

import numpy as np

from ballotscore.adding.choices import Block, Choices
from ballotscore.adding.sample import Sample, says
from ballotscore.config.load import Config
from ballotscore.config.models import Dated
from ballotscore.election import DAY, Ints
from ballotscore.errors import InputError, Problems, quoted, refuse
from ballotscore.sources.times import day_orders, read_times
from ballotscore.text.dates import end_of, parse_moment, start_of

_DAY = re.compile(
    r"\d{4}-\d\d-\d\d|(?:[^\W\d]+\.? \d\d?,?|\d\d?\.? [^\W\d]+) \d{4}|\d\d?[./]\d\d?[./]\d{4}"
)
_DATED = {"time_format", "time_zone", "day_zero", "day_means"}


class Timing(NamedTuple):
    keys: Block
    times: Ints
    """Each row's. Without a column, the cut-off."""


def find_time(sample: Sample, config: Config, choices: Choices) -> Timing:
    given = config.spec.defaults.model_dump(include={"time_zone", "day_means"}, exclude_unset=True)
    given |= {key: value for key, value in choices.pairs("set") if key in _DATED}
    undated = np.full(len(sample), config.cutoff)
    if choices["time"][:1] in (["none"], ("none",)) or "issued" in dict(choices.pairs("set")):
        return Timing({}, undated)
    names = [sample.named(x) for x in choices["time"]] or sample.having("time")
    options, faults = {}, Problems()
    for name in names:
        with faults.gather():
            options[name] = _read(sample, name, given, config, choices)
    if not choices["time"]:
        options = {
            name: each for name, each in options.items() if _may_be_issue(each, config, options)
        }
        if updated := [name for name in options if says(name, "updat|modif")]:
            options = {x: own for x, own in options.items() if x in updated or not says(x, "creat")}
    if not options:
        faults.raise_any()
        return _from_name(sample, config, choices, undated)
    last = max(
        options, key=lambda name: (len(np.unique(options[name].times)), _is_clocked(options[name]))
    )
    recent = options[last].times >= np.quantile(options[last].times, 0.9)
    gaps = {
        x: np.abs(each.times - options[last].times)[recent].max() for x, each in options.items()
    }
    if max(gaps.values()) <= DAY:
        last = max(options, key=lambda name: (_is_clocked(options[name]), name == last))
    else:
        last = choices.choose(
            "time", "Which column says when a forecast was issued?", list(options)
        )
    choices.say(f"Time: {quoted(last)} holds times before the election.")
    keys, times = options[last]
    that_day = (times > config.cutoff) & (times - DAY < config.cutoff) & (times % 10**6 == 999_999)
    # A market's row for a day is its close.
    if (
        that_day.any()
        and "day_means" not in given
        and not any(says(x, "price|close") for x in sample.names)
    ):
        question = "Did its rows that are dated the day of the cut-off come out before it?"
        answers = {"start": "yes: count them"} | (
            {"end": "no"} if (times <= config.cutoff).any() else {}
        )
        if choices.choose("set day_means=", question, answers) == "start":
            choices.say(
                "Its rows count from the start of their day, as the last are dated that of the "
                "cut-off."
            )
            keys, times = _read(sample, last, keys | {"day_means": "start"}, config, choices)
    return Timing(keys | {"columns": {"time": last}}, times)


def _is_clocked(timing: Timing) -> bool:
    return bool((timing.times % 10**6 != 999_999).any())


def _may_be_issue(timing: Timing, config: Config, options: dict[str, Timing]) -> bool:
    """The day of the election, or of a market's end, is no time of issue if another column is."""
    first = timing.times.min()
    if first > end_of(config.spec.date, config.zone):
        return False
    constant = first == timing.times.max() > config.cutoff
    return not constant or all(each.times.min() > config.cutoff for each in options.values())


def _read(sample: Sample, name: str, keys: Block, config: Config, choices: Choices) -> Timing:
    faults = Problems()
    times = read_times(sample.table, name, Dated.model_validate(keys), config, faults)
    if not faults.found:
        return Timing(keys, times)
    patterns = day_orders(sample.values(name)[0])
    if "time_format" in keys or "could be" not in faults.found[0].message:
        raise InputError(faults.found)
    options = {x: _read(sample, name, keys | {"time_format": x}, config, choices) for x in patterns}
    end = end_of(config.spec.date, config.zone)
    near = [x for x, each in options.items() if -3 * DAY <= end - each.times.max() <= 21 * DAY]
    if len(near) == 1:
        choices.say(f"Only as {near[0]} does {quoted(name)} end in the election's last weeks.")
    question = f"Does the month or the day come first in {quoted(name)}?"
    return options[choices.choose("set time_format=", question, near or patterns)]


def day_in(text: str, election: date) -> date | None:
    """A day in a file's name or a header, if it falls in the two years up to the election."""
    written = re.search(r"(?<!\d)(\d{4})[-_.]?(\d\d)[-_.]?(\d\d)(?!\d)", text)
    spaced = re.sub(r"^([^\W\d]{3,})(\d\d)(\d{4})$", r"\1 \2 \3", text)
    if re.fullmatch(r"[^\W\d]{3,}\.? \d\d?|\d\d?\.? [^\W\d]{3,}", text):
        spaced = f"{text} {election.year}"
    readings = parse_moment("-".join(written.groups()) if written else spaced)
    days = {each.when.date() for each in readings if each and re.search(r"\d\D+\d|\d{8}", spaced)}
    near = [day for day in days if timedelta(-30) <= election - day <= timedelta(730)]
    return near[0] if len(near) == 1 and not isinstance(near[0], datetime) else None


def _check_titles(sample: Sample, config: Config) -> None:
    """A day above the table, or beside a list of records, may show that the file is hindsight."""
    for origin in sample.table.origins:
        for text in _DAY.findall(origin.grid.preamble if origin.grid else ""):
            day = day_in(text, config.spec.date)
            if day and day != config.spec.date and start_of(day, config.zone) > config.cutoff:
                raise refuse(
                    origin.path,
                    f"it is headed {quoted(text)}, which is after the cut-off.",
                    "If the forecast came out earlier, say when: --set issued=DAY.",
                )


def _from_name(sample: Sample, config: Config, choices: Choices, undated: Ints) -> Timing:
    paths = [origin.public for origin in sample.table.origins]
    days = [day_in(path, config.spec.date) for path in paths]
    if not all(days):
        _check_titles(sample, config)
        choices.say("Time: the file has none, so it is taken as final. `issued` gives it a day.")
        return Timing({}, undated)
    choices.say("Time: the day in the file's name.")
    if len(set(days)) == 1:
        return Timing({"issued": str(days[0])}, undated)
    sources = [{"file": path, "issued": str(day)} for path, day in zip(paths, days, strict=True)]
    times = np.array([end_of(day, config.zone) for day in days if day])[sample.table.file]
    return Timing({"sources": sources}, times)
