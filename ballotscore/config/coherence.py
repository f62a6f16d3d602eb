"""Faults that lie between a config's keys, found before any data is read."""

from collections.abc import Iterable
from datetime import datetime

from ballotscore.config.load import Config, Entry
from ballotscore.config.models import Forecasts, Results
from ballotscore.errors import Problems, quoted
from ballotscore.files import RACE
from ballotscore.text.names import fold


def check_coherence(config: Config) -> None:
    problems = Problems()
    spec = config.spec
    if spec.as_of and not isinstance(spec.as_of, datetime) and spec.as_of >= spec.date:
        problems.add(
            config.place("as_of"),
            f"the cut-off {spec.as_of} means the end of that day, when results may be known.",
            f"Give a time, such as `as_of: {spec.date} 12:00`, or an earlier day.",
        )
    if spec.window.from_ and spec.window.to and spec.window.from_ > spec.window.to:
        message = f"the window ends on {spec.window.to}, before it starts."
        problems.add(config.place("window"), message, "Swap `from` and `to`.")
    spellings = {name: [name, *entry.also] for name, entry in spec.candidates.items()}
    _check_distinct(config, "candidates", spellings.items(), problems)
    _check_distinct(config, "aliases", spec.aliases.items(), problems)
    _check_distinct(config, "forecasters", ((name, [name]) for name in spec.forecasters), problems)
    for results in config.results():
        _check_race(results, problems)
        _check_results(results, problems)
    for name in spec.forecasters:
        for source in config.sources(name):
            _check_race(source, problems)
            _check_forecasts(source, problems)
            _check_shares(config, source, problems)
    problems.raise_any()


def _check_distinct(
    config: Config, key: str, spellings: Iterable[tuple[str, list[str]]], problems: Problems
) -> None:
    owners: dict[str, str] = {}
    for name, others in spellings:
        for other in others:
            if (owner := owners.setdefault(fold(other), name)) != name:
                message = f"{quoted(other)} already stands for {quoted(owner)}."
                problems.add(config.place(key, name), message, "Use each spelling once.")


def _check_race(entry: Entry[Results] | Entry[Forecasts], problems: Problems) -> None:
    if not entry.spec.columns.race and RACE not in (entry.spec.file or ""):
        remedy = "Add `columns: {race: COLUMN}`, or put {race} in the file's name."
        problems.add(entry.place(), "nothing says which race a row is about.", remedy)


def _check_results(entry: Entry[Results], problems: Problems) -> None:
    spec, columns = entry.spec, entry.spec.columns
    forms = [columns.winner, spec.won, columns.won, columns.votes, spec.votes]
    if sum(map(bool, forms)) != 1 or ((columns.won or columns.votes) and not columns.candidate):
        problems.add(
            entry.place(),
            "the results must say who won in exactly one way.",
            "Name `columns: {winner}`, `columns: {candidate, won}` or `columns: {candidate, "
            "votes}`, or give a column per candidate under `won` or `votes`.",
        )
    if spec.rounds and not columns.round:
        remedy = "Add `columns: {round: COLUMN}`."
        problems.add(entry.place("rounds"), "no column is named for these rounds.", remedy)


def _check_forecasts(entry: Entry[Forecasts], problems: Problems) -> None:
    spec, columns = entry.spec, entry.spec.columns
    if spec.kind == "ratings":
        if not columns.rating:
            remedy = "Add `columns: {rating: COLUMN}`."
            problems.add(entry.place("kind"), "these ratings name no column.", remedy)
        if spec.ranked and not spec.ratings:
            remedy = "Say what each one means, as `ratings: {Safe D: 0.99, Lean D: 0.75}`."
            problems.add(entry.place("ranked"), "ratings cannot be ranked as words.", remedy)
        return
    forms = [any(spec.probabilities.values()), columns.probability, columns.bid or columns.ask]
    whose = forms[0] or columns.candidate or columns.party
    if sum(map(bool, forms)) != 1 or not whose or bool(columns.bid) != bool(columns.ask):
        problems.add(
            entry.place(),
            "a forecast must give its probabilities in exactly one way.",
            "Use `probabilities: {CANDIDATE: COLUMN}`, `columns: {candidate, probability}` or "
            "`columns: {candidate, bid, ask}`. For ratings, add `kind: ratings`.",
        )


def _check_shares(config: Config, entry: Entry[Forecasts], problems: Problems) -> None:
    for shares in entry.spec.shares:
        place = entry.place("shares")
        if len(config.spec.candidates) < 2:
            remedy = "List at least two `candidates`."
            problems.add(place, "vote shares need a first and a second candidate.", remedy)
        results = config.spec.results
        counted = [each for each in results if each.votes or each.columns.votes or each.shares]
        if not counted:
            remedy = "Give the results `votes` or `shares`, or remove `shares` here."
            problems.add(place, "the results have no votes to score these `shares` by.", remedy)
        elif shares.quantity != "two_party" and not any(
            each.columns.votes or each.columns.total or each.shares for each in counted
        ):
            message = f"these `shares` ({shares.quantity}) need the number of all votes cast."
            problems.add(place, message, "Name it in the results, as `columns.total`.")
        if len({shares.low is None, shares.high is None, shares.level is None}) > 1:
            remedy = "Give all three, such as `level: 0.8` for the 10th to 90th percentile."
            problems.add(place, "an interval needs `low`, `high` and `level`.", remedy)
        if shares.versus and (shares.low or shares.quantity == "share"):
            message = "`versus` gives a two-party share or a margin, and no interval."
            problems.add(place, message, "List the interval as an entry of its own.")
    if len({shares.quantity for shares in entry.spec.shares}) < len(entry.spec.shares):
        problems.add(entry.place("shares"), "a quantity is listed twice.", "Keep one of them.")
