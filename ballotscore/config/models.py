"""Every key of an election's config. The docstrings are the hints that an editor shows."""

from types import NoneType
from typing import Annotated, Any, Literal, get_args

from pydantic import BaseModel, BeforeValidator, ConfigDict, Field, model_validator

from ballotscore import limits
from ballotscore.config.values import (
    AddUp,
    ByCandidate,
    Cell,
    Cells,
    Color,
    Day,
    Encoding,
    Moment,
    Number,
    Path,
    Probability,
    RaceFormat,
    Text,
    Texts,
    TimeFormat,
    WebAddress,
    Word,
    Zone,
    one_or_many,
)
from ballotscore.errors import listed, suggest
from ballotscore.text.dates import EXCEL_DAY_ZERO

Unit = Literal["fraction", "percent", "cents"]
Level = Annotated[Probability, Field(gt=0, lt=1)]
Amount = Annotated[Number, Field(ge=0)]
Quantity = Literal["share", "two_party", "margin"]
ResultDoubt = Word[Literal["counts", "names", "parts"]]
TotalDoubt = Word[Literal["held"]]
ForecastDoubt = Word[Literal["dates", "draws", "names", "sides", "unit"]]


class Model(BaseModel):
    model_config = ConfigDict(
        extra="forbid", frozen=True, defer_build=True, use_attribute_docstrings=True
    )

    @model_validator(mode="before")
    @classmethod
    def _prepare(cls, value: Any) -> Any:
        """An empty section is its default. An unknown key carries its remedy to the report."""
        if not isinstance(value, dict):
            return {} if value is None else value
        known = {field.alias or name: field for name, field in cls.model_fields.items()}
        prepared = {}
        for key, item in value.items():
            if key not in known:
                prepared[key] = f"{suggest(key, known)}The keys here are {listed(known, 40)}."
            elif item is not None or NoneType in get_args(known[key].annotation):
                prepared[key] = item
        return prepared


class Condition(Model):
    """A test of one column: a value, a list of values, or a mapping of these keys."""

    is_: Cells | None = Field(None, alias="is")
    not_: Cells | None = Field(None, alias="not")
    min: Number | None = None
    max: Number | None = None


Where = dict[
    Text,
    Annotated[
        Condition,
        BeforeValidator(
            lambda value: value if isinstance(value, dict) else {"is": value or ""},
            json_schema_input_type=Condition | Cell | list[Cell],
        ),
    ],
]


class File(Model):
    file: Path | None = None
    """A path from the project's folder, a glob, or a pattern with {race}."""
    url: WebAddress | None = None
    """Where to download the file from if it is missing."""
    sha256: Path | None = None
    """The file's SHA-256, or the path of a checksum file."""
    member: Text | None = None
    """The file inside a zip: a unique end of its path."""
    encoding: Encoding | None = None
    credit: Text | None = None
    link: WebAddress | None = None
    note: Text | None = None


class Source(File):
    sheet: Text | None = None
    records: Text | None = None
    """The list inside a JSON file, as a dotted path. It may lead into each record of a list."""
    table: Text | None = None
    """Of several tables below one another: its title, or its number."""
    where: Where = {}
    """Keep only the rows whose columns pass these tests."""
    office: Text | None = None
    decimal: Literal[".", ","] | None = None
    """The decimal mark, needed only where a column such as 1,234 is ambiguous."""
    missing: Texts = []
    """More spellings of an empty cell, such as NI."""
    read_as: dict[Text, Text] = {}
    """This source's own spellings of races and candidates, each with what it stands for."""
    fill_down: Texts = []
    """Columns in which an empty cell repeats the one above, as merged cells do."""
    stack_beside: Texts = []
    """The columns that stay. Each cell of the others becomes a row, with `header` and `value`."""


class OfRaces(Model):
    race: Text | None = None
    """The race, if the whole source is about one."""
    race_format: RaceFormat | None = None
    """Takes the race, the office and the candidate out of an id, as "2026-{office}-{race}"."""


class Dated(Source):
    issued: Moment | None = None
    """When a file without a time column was published."""
    time_zone: Zone | None = None
    time_format: TimeFormat | None = None
    """A strptime pattern such as "%m/%d/%y", needed only where the column is ambiguous."""
    day_zero: Day = EXCEL_DAY_ZERO
    """The day from which dates that are numbers count: 1960-01-01 in Stata, 1970-01-01 in R."""
    day_means: Word[Literal["end", "start"]] = "end"
    confirm: Annotated[list[ForecastDoubt], one_or_many(ForecastDoubt)] = []
    """What looks like a mistake, and is right. An error names the word. The site says so."""


class RaceColumns(Model):
    race: Texts | None = None
    """One column, or a list whose non-empty values are joined with a hyphen."""
    office: Text | None = None
    party: Text | None = None
    """Groups named candidates under the entries of `candidates`."""


class ResultColumns(RaceColumns):
    candidate: Texts | None = None
    """One column, or several that make up the name."""
    winner: Text | None = None
    won: Text | None = None
    votes: Text | None = None
    total: Text | None = None
    """All votes cast in the race, for vote shares."""
    final: Annotated[Texts, Field(max_length=2)] | None = None
    """True or false, the percentage counted, or two columns: how many are counted, of how many."""
    round: Text | None = None
    """The round, runoff or time of the count. Each race's last one decides."""
    weight: Text | None = None
    name: Text | None = None
    """The race's display name."""
    region: Text | None = None
    """Its state, region or Land."""


class Results(Source, OfRaces):
    columns: ResultColumns = Field(default_factory=ResultColumns)
    won: dict[Text, Text] = {}
    """For each candidate, a column of 0/1 or true/false."""
    votes: dict[Text, Text] = {}
    """For each candidate, a column of votes."""
    shares: dict[Text, Text] = {}
    """For each candidate, a column with their share of all votes."""
    rest: Text | None = None
    """Who won where every column of `won` is false."""
    unit: Word[Unit] = "fraction"
    add_up: AddUp = False
    """The columns to sum a candidate's votes over, such as county; or true, to work them out."""
    rounds: Texts = []
    """The words in `columns.round`, from the first round to the last."""
    may_differ: Texts = []
    """Columns such as `year` or `stage` that may vary among the votes of one race."""
    known_before: Texts = []
    """Columns that were known before the election, and so make fair subsets."""
    provisional: Where = {}
    """A winner whose row passes these tests is scored as a provisional call."""
    confirm: Annotated[list[ResultDoubt], one_or_many(ResultDoubt)] = []
    """What looks like a mistake, and is right. An error names the word. The site says so."""

    @property
    def summed(self) -> list[str]:
        """The columns that `add_up` lists."""
        return [] if isinstance(self.add_up, bool) else self.add_up

    @property
    def has_votes(self) -> bool:
        return bool(self.votes or self.columns.votes)

    @property
    def names_winner(self) -> bool:
        return bool(self.columns.winner or self.won or self.columns.won)


class LookupColumns(Model):
    race: Texts
    office: Text | None = None
    alias: Text


class Lookup(Source, OfRaces):
    """A table of other spellings. Rows about races that the results lack are passed over."""

    columns: LookupColumns


class RowColumns(RaceColumns):
    candidate: Text | None = None
    time: Text | None = None


class ForecastColumns(RowColumns):
    probability: Text | None = None
    bid: Text | None = None
    ask: Text | None = None
    rating: Text | None = None
    pick: Text | None = None
    """Who is forecast to win."""
    forecaster: Text | None = None
    """Each name in this column becomes a forecaster, in place of the entry's own."""


class Shares(Dated, OfRaces):
    """Columns that forecast the vote: in the forecaster's file, or in a `file` of their own."""

    quantity: Word[Quantity]
    estimate: ByCandidate[Text]
    """A column, or a column for each candidate."""
    versus: Text | None = None
    """The rival's share, to turn two shares of all votes into a two-party share or margin."""
    low: ByCandidate[Text] = {}
    high: ByCandidate[Text] = {}
    level: Level | None = None
    """The chance that the result lies between low and high, such as 0.8."""
    unit: Word[Unit] = "fraction"
    candidate: Text | None = None
    """Whose vote one column holds. Default: each row's in a long file, else the first one's."""
    columns: RowColumns = Field(default_factory=RowColumns)


class Forecasts(Dated, OfRaces):
    kind: Word[Literal["model", "market", "ratings"]] = "model"
    columns: ForecastColumns = Field(default_factory=ForecastColumns)
    probabilities: dict[Text, Texts | None] = {}
    """For each candidate, the column with their chance of winning, or several to add up."""
    unit: Word[Literal[Unit, "decimal_odds", "fractional_odds", "american_odds"]] = "fraction"
    ignore_races: Texts = []
    """Rows of this source that are about no race of the election."""
    rest: Text | None = None
    """Who gets the remaining probability when there are more than two candidates."""
    normalize: bool = False
    """Divide by the sum, whatever it is."""
    stands_for: dict[Text, Probability] = {}
    """What cells such as "<1%" stand for."""
    ratings: dict[Text, ByCandidate[Probability]] = {}
    """For each rating, the first candidate's chance, or a chance for each candidate."""
    ranked: bool | None = None
    """Whether to rank this forecaster. Default: true, except for ratings."""
    shares: Annotated[list[Shares], one_or_many(Shares)] = []
    color: Color | None = None

    @property
    def gives_chances(self) -> bool:
        """Or ratings, which may be read as chances."""
        long = self.columns.probability or self.columns.bid or self.columns.ask
        return bool(long or any(self.probabilities.values()) or self.kind == "ratings")

    @property
    def is_long(self) -> bool:
        """Whether each candidate has a row of their own."""
        if any(self.probabilities.values()) or self.kind == "ratings":
            return False
        only_pick = self.columns.pick and not self.gives_chances
        return bool(self.columns.candidate or (self.columns.party and not only_pick))


class SimulationColumns(Model):
    total: Text | None = None
    """The first candidate's electoral votes or seats in each draw."""


class Simulations(Source):
    """A row per draw and a column per race."""

    holds: Word[Literal["shares", "winners"]] | None = None
    """Cells hold the first candidate's two-party share, or the winner. Default: as they look."""
    unit: Word[Unit] = "fraction"
    columns: SimulationColumns = Field(default_factory=SimulationColumns)
    issued: Moment | None = None


class TotalColumns(Model):
    time: Text | None = None
    candidate: Text | None = None
    """For a file with a row for each party."""
    forecaster: Text | None = None
    """Each name in this column becomes a forecaster, in place of the entry's own."""
    control: Text | None = None
    estimate: Text | None = None
    low: Text | None = None
    high: Text | None = None
    value: Text | None = None
    """With `probability`, a distribution: each possible total, and its chance."""
    probability: Text | None = None
    draw: Text | None = None
    """The total in each simulated election."""


class TotalForecast(Dated):
    """A forecast of a total: figures typed here, or the columns of a file."""

    name: Text | None = None
    """Which total. It may go if there is only one."""
    candidate: Text | None = None
    """Whose total. Default: the first candidate's."""
    control: Probability | None = None
    """The chance of winning control."""
    estimate: ByCandidate[Amount] = {}
    """A number, or a number for each party."""
    low: Amount | None = None
    high: Amount | None = None
    level: Level | None = None
    """The chance that the result lies between low and high, such as 0.8."""
    unit: Word[Unit] = "fraction"
    """Of the columns that hold chances."""
    columns: TotalColumns = Field(default_factory=TotalColumns)


class Forecaster(Forecasts):
    inherit: bool = True
    """Whether to start from `defaults`."""
    sources: list[Forecasts] = []
    """Several files. Each starts from the forecaster's own keys."""
    simulations: Simulations | None = None
    total: Annotated[list[TotalForecast], one_or_many(TotalForecast)] = []
    """Forecasts of seats and control. They inherit nothing from the forecaster."""


class Candidate(Model):
    also: Texts = []
    """Other spellings in the data."""
    color: Color | None = None


class Override(Model):
    winner: Cell | None
    """Leave it empty to make the race undecided."""
    reason: Text


class Contested(Model):
    at_least: int = Field(1, ge=1)
    between: tuple[Probability, Probability] = (0.1, 0.9)


class Subset(Model):
    """A race belongs to the subset if all of these keys hold."""

    races: Texts | None = None
    contested: Contested | None = None
    covered_by: Texts | None = None
    where: Where | None = None
    except_: Texts | None = Field(None, alias="except")


class Window(Model):
    """The days over which scores are averaged."""

    from_: Day | None = Field(default=None, alias="from")
    to: Day | None = None


class Total(Model):
    """A question about the whole election, such as the seats in one chamber."""

    name: Text | None = None
    """Such as "Senate seats". Default: the weight's column, or "seats"."""
    office: Text | None = None
    """The races that count. Default: all."""
    held: ByCandidate[Amount] = {}
    """Each party's seats that were not up."""
    control: ByCandidate[Amount] = {}
    """How many a party needs for control."""
    result: ByCandidate[Amount] = {}
    """Each party's total, if the scored races do not add up to it."""
    note: Text | None = None
    confirm: Annotated[list[TotalDoubt], one_or_many(TotalDoubt)] = []
    """`held`: the races in `ignore_races` are no part of this total, or are in `held`."""


class Map(File):
    """A GeoJSON, TopoJSON or HexJSON file with a shape for each race."""

    key: Texts = []
    """The property or properties that name the race. Default: the one that matches most races."""
    object: Text | None = None
    """The layer of a TopoJSON file. Default: the one that matches most races."""
    y_axis: Word[Literal["up", "down"]] | None = None
    """Which way y runs in a projected file, if the map comes out upside down."""


def _names_as_keys(value: Any) -> Any:
    if isinstance(value, str):
        raise ValueError(f"Write a list in square brackets, as [{value[:60]}].")
    names = isinstance(value, list) and all(isinstance(name, str) for name in value)
    return dict.fromkeys(value) if names else value


class ElectionSpec(Model):
    """One election for ballotscore."""

    title: Text
    date: Day
    """Election day."""
    as_of: Moment | None = None
    """The cut-off, a day or a time. Default: the day before the election."""
    time_zone: Zone = "UTC"
    intro: str | None = None
    """Your own introduction, in Markdown."""
    notes: Texts = []
    """Caveats about the data, shown beside the leaderboard."""
    geography: Word[Text] | None = None
    """Whose names, codes and map the races have."""
    map: Map | None = None
    aliases: dict[Text, Texts] = {}
    """For a race, its other spellings in the data."""
    regions: dict[Text, Texts] = {}
    """For a region, its codes or other spellings in `columns.region`."""
    lookup: Annotated[list[Lookup], one_or_many(Lookup)] = []
    candidates: Annotated[
        dict[Text, Candidate],
        BeforeValidator(_names_as_keys, json_schema_input_type=dict[str, Candidate] | list[Text]),
    ] = {}
    """The first is the "yes" side of the signed error."""
    results: Annotated[list[Results], Field(min_length=1), one_or_many(Results)]
    empty_result: Word[Literal["undecided", "unknown"]] = "undecided"
    """What a race without a winner is: still undecided, or one whose result you do not have."""
    ignore_races: Texts = []
    calls: dict[Text, Text] = {}
    """Provisional winners of undecided races."""
    overrides: dict[Text, Override] = {}
    floor: Annotated[Probability, Field(gt=0, lt=0.5)] | None = None
    """The lowest probability that the log score will use."""
    defaults: Forecasts = Field(default_factory=Forecasts)
    """Source keys that every forecaster starts from."""
    forecasters: dict[Text, Forecaster] = {}
    subsets: dict[
        Text,
        Annotated[
            Subset,
            BeforeValidator(
                lambda value: {"races": value} if isinstance(value, list) else value,
                json_schema_input_type=Subset | list[Text],
            ),
        ],
    ] = {}
    window: Window = Field(default_factory=Window)
    total: Annotated[list[Total], one_or_many(Total)] = []
    rank_by: Word[Literal["log", "brier", "called"]] | None = None
    """Default: log, or called where the forecasters give picks and not chances."""
    headline: Text | None = None
    """The subset on which the finding rests."""

    @model_validator(mode="before")
    @classmethod
    def _within_limits(cls, value: Any) -> Any:
        for key, limit in (("forecasters", limits.FORECASTERS), ("subsets", limits.SUBSETS)):
            entries = value.get(key) if isinstance(value, dict) else None
            if isinstance(entries, dict) and len(entries) > limit:
                raise ValueError(f"Keep to the limit of {limit:,} {key}, not {len(entries):,}.")
        return value
