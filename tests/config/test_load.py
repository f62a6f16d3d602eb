from datetime import UTC, datetime

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from ballotscore import InputError, limits
from ballotscore.config.coherence import check_coherence
from ballotscore.config.discover import find_configs
from ballotscore.config.load import load_config
from ballotscore.files import Files
from ballotscore.text.dates import local
from tests.support import REPOSITORY, write

HEAD = """\
title: T
date: 2020-11-03
results: {file: r.csv, columns: {race: race, winner: winner}}
"""
BASE = HEAD + "forecasters: {A: {file: '{race}.csv', probabilities: {D: p}}}\n"


@pytest.fixture(scope="module")
def load(tmp_path_factory):
    root = tmp_path_factory.mktemp("project")

    def load(text):
        write(root, {"e.yml": text.encode()})
        config = load_config(Files(root), "e", "e.yml")
        check_coherence(config)
        return config

    return load


def complaint(load, text):
    with pytest.raises(InputError) as caught:
        load(text)
    return str(caught.value)


def test_values_are_typed_by_their_key(load):
    more = "ignore_races: [NO, ON, 06037]\nfloor: 0.5%\ngeography: US-States\ncandidates:\n"
    spec = load(BASE + more + "  Yes: {also: 1, color: '#F00'}\n  No:").spec
    assert spec.ignore_races == ["NO", "ON", "06037"]
    assert (spec.floor, spec.geography) == (0.005, "us-states")
    assert list(spec.candidates) == ["Yes", "No"]
    assert (spec.candidates["Yes"].also, spec.candidates["Yes"].color) == (["1"], "#ff0000")


@pytest.mark.parametrize(
    ("line", "cutoff"),
    [
        ("", datetime(2020, 11, 3, 4, 59, 59, 999_999)),
        ("as_of: 31 Oct 2020", datetime(2020, 11, 1, 3, 59, 59, 999_999)),
        ("as_of: 2020-11-02 00:00", datetime(2020, 11, 2, 5)),
        ("as_of: 2020-11-03 19:00", datetime(2020, 11, 4)),
        ("as_of: 2020-11-03T12:00Z", datetime(2020, 11, 3, 12)),
    ],
)
def test_the_cut_off(load, line, cutoff):
    config = load(f"{BASE}time_zone: America/New_York\n{line}")
    assert local(config.cutoff, UTC) == cutoff.replace(tzinfo=UTC)


@pytest.mark.parametrize(
    ("line", "cause"),
    [
        ("ignore_race: [A]", "'ignore_race' is not a key here.\n  Did you mean 'ignore_races'?"),
        ("defaults: {columns: {tme: t}}", "Did you mean 'time'?"),
        ("defaults: {kind: markets}", "Did you mean 'market'?"),
        ("time_zone: America/New York", "Did you mean 'America/New_York'?"),
        ("as_of: 11/2/2020", "either way round"),
        ("as_of: 2020-11-03", "Give a time"),
        ("floor: 0,001", "a point as the decimal mark"),
        ("floor: nan", "floor cannot be 'nan'"),
        ("subsets: {S: {contested: {between: [0,1, 0,9]}}}", "a point as the decimal mark"),
        ("candidates: {D: {color: red}}", "Write a colour in quotes"),
        ("candidates: {D: {also: X}, R: {also: x}}", "'x' already stands for 'D'"),
        ("overrides: {GA: {winner: D}}", "overrides.GA lacks `reason`"),
        ("overrides: {GA: {winner: D, reason: }}", "overrides.GA.reason is empty"),
        ("window: {from: 2020-11-02, to: 2020-11-01}", "before it starts"),
        ('defaults: {file: "data\\results.csv"}', "Write the path with /"),
        ("defaults: {encoding: ansi-ish}", "Name an encoding"),
        ("defaults: {url: 'ftp://me:secret@example.org/f'}", "be 'ftp://example.org/f'"),
        ("defaults: {time_format: '%m/%d'}", "with a year, month and day"),
        ("defaults: {time_format: '%M/%d/%Y'}", "with a year, month and day"),
        ("defaults: {time_format: MM/DD/YYYY}", "a strptime pattern"),
        ("defaults: {time_format: '%m/%d/%Y %H:%M %p'}", "%I:%M %p"),
        ("defaults: {time_format: '%m/%d/%Y %H:%M %Z'}", "Describe only the day"),
    ],
)
def test_a_fault_has_its_line_and_remedy(load, line, cause):
    said = complaint(load, BASE + line)
    assert said.startswith("e.yml, line 5: ")
    assert cause in said


def test_every_problem_comes_at_once(load):
    with pytest.raises(InputError) as caught:
        load(BASE.replace("title", "titel") + "floor: 2\ndate: 2020-11-04\ntime_zone: Mars")
    lines = sorted(int(problem.place.split()[-1]) for problem in caught.value.problems)
    assert lines == [1, 1, 5, 6, 7]


def test_sources_must_say_enough(load):
    said = complaint(load, "title: T\ndate: 2020-11-03\nresults: {file: r}\nforecasters: {A: }")
    assert "line 3: the results must say who won" in said
    assert "line 4: nothing says which race" in said
    assert "line 4: a forecast must give its probabilities" in said


INHERITING = f"""{HEAD}\
defaults:
  file: all.csv
  unit: percent
  columns: {{race: state, time: day}}
  probabilities: {{D: dem}}
  where: {{year: 2020}}
forecasters:
  Plain:
  Own:
    unit: fraction
    columns: {{time: }}
    probabilities: {{R: rep}}
    where: {{model: x}}
  Long:
    columns: {{candidate: who, probability: p}}
    sources:
      - office: Senate
      - {{file: house.csv, probabilities: {{D: d}}}}
"""


def test_mappings_merge_with_the_defaults_and_values_replace_them(load):
    config = load(INHERITING)
    [plain], [own] = ([entry.spec for entry in config.sources(name)] for name in ("Plain", "Own"))
    assert (plain.file, plain.unit, plain.columns.time) == ("all.csv", "percent", "day")
    assert (own.unit, own.columns.race, own.columns.time) == ("fraction", ["state"], None)
    assert own.probabilities == {"D": ["dem"], "R": ["rep"]}
    assert (list(plain.where), list(own.where)) == (["year"], ["year", "model"])


def test_a_sources_own_layout_replaces_the_inherited_one(load):
    senate, house = load(INHERITING).sources("Long")
    assert (senate.spec.probabilities, senate.spec.columns.probability) == ({}, "p")
    assert (house.spec.probabilities, house.spec.columns.probability) == ({"D": ["d"]}, None)
    places = [senate.place("file"), house.place("file"), senate.place_of("who")]
    assert places == ["e.yml, line 5", "e.yml, line 21", "e.yml, line 18"]


def test_limits(load):
    def many(key, count):
        return f"{key}: {{{', '.join(f'N{n}: ' for n in range(count))}}}\n"

    defaults = "defaults: {file: '{race}', probabilities: {D: p}}\n"
    assert len(load(HEAD + defaults + many("forecasters", 1000)).spec.forecasters) == 1000
    assert "limit of 1,000 forecasters" in complaint(load, HEAD + many("forecasters", 1001))
    assert "limit of 500 subsets" in complaint(load, BASE + many("subsets", 501))
    assert "the limit is 1,000,000" in complaint(load, BASE + "#" * limits.CONFIG_BYTES)


BUNDLED = (REPOSITORY / "config/us-2020-president.yml").read_text("utf-8")


@settings(max_examples=150)
@given(st.integers(0, len(BUNDLED)), st.integers(0, 30), st.text(" \n:,-[]{}&*<'\"a1", max_size=3))
def test_a_damaged_config_loads_or_is_refused_by_line(load, at, lost, gained):
    try:
        config = load(BUNDLED[:at] + gained + BUNDLED[at + lost :])
    except InputError as error:
        assert all(problem.place.startswith("e.yml, line ") for problem in error.problems)
    else:
        assert config.spec.forecasters


def test_elections_are_found_by_their_files(tmp_path):
    with pytest.raises(InputError, match="ballotscore init"):
        find_configs(tmp_path)
    write(tmp_path, {f"config/{name}": "" for name in ["uk.yml", "us.YAML", "._uk.yml", "x.json"]})
    assert find_configs(tmp_path) == {"uk": "config/uk.yml", "us": "config/us.YAML"}
    assert find_configs(tmp_path, "config/uk.yml") == {"uk": "config/uk.yml"}
    with pytest.raises(InputError, match="Did you mean 'uk'"):
        find_configs(tmp_path, "ukk")
    write(tmp_path, {"config/uk.yaml": ""})
    with pytest.raises(InputError, match="the address 'uk' already belongs"):
        find_configs(tmp_path)
