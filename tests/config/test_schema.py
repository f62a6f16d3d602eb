import json

import pytest
import yaml
from jsonschema import Draft202012Validator

from ballotscore import Project
from ballotscore.config.document import parse_document
from ballotscore.config.models import ElectionSpec
from tests.support import REPOSITORY

SAVED = (REPOSITORY / "config/schema.json").read_text("utf-8")
EVERY_FORM = """
title: 2020
date: 2020-11-03
as_of: 2020-11-02
time_zone: America/New_York
geography: us-states
candidates:
  Biden: {also: [D, Democratic], color: "#2166ac"}
  Trump:
results:
  - {file: a.csv, columns: {race: state, winner: winner, weight: ev, name: name}}
  - {file: b.csv, columns: {race: [state, seat], office: office}, won: {Biden: won}}
  - {file: c.xlsx, sheet: 2020, office: Senate, votes: {Biden: B, Trump: T}}
  - {file: d.csv, columns: {race: s, candidate: c, party: p, votes: v}, add_up: true}
  - {file: e.csv, columns: {race: s, candidate: c, won: w}}
ignore_races: [ME-1, 2]
calls: {Arizona: Biden}
overrides: {Georgia: {winner: Biden, reason: recount}}
floor: 0.0001
defaults:
  columns: {race: state}
forecasters:
  Wide:
    file: a.zip
    member: top.csv
    columns: {time: day}
    probabilities: {Biden: b, Trump: t}
    where: {model: [lite, deluxe], year: 2020, special: false}
    unit: percent
    normalize: true
    day_means: start
    rest: Trump
    time_format: "%m/%d/%y"
    encoding: cp1252
    url: https://example.org/a.zip
    sha256: sums.txt
    link: https://example.org
    credit: Someone
    note: Something
    color: "#000"
  Long:
    kind: market
    sources:
      - file: data/{race}.json
        records: rows
        columns: {time: Date, candidate: Name, probability: Close}
subsets:
  Close: {contested: {at_least: 2, between: [0.1, 0.9]}}
  Safe: {except: Close}
  Listed: {races: [MI, PA], covered_by: [Long]}
  Big: {where: {ev: {min: 15, max: 60}}}
"""
CONFIGS = {path.name: path.read_text("utf-8") for path in REPOSITORY.glob("config/*.yml")}


def faults(text):
    """What an editor would underline. It types numbers and booleans, and leaves dates as text."""
    value = json.loads(json.dumps(yaml.safe_load(text), default=str))
    return [error.message for error in Draft202012Validator(json.loads(SAVED)).iter_errors(value)]


def test_the_saved_schema_is_current():
    assert json.loads(SAVED) == json.loads(Project.schema()), (
        "ballotscore schema > config/schema.json"
    )
    Draft202012Validator.check_schema(json.loads(SAVED))


@pytest.mark.parametrize("name", sorted(CONFIGS))
def test_bundled_configs_validate(name):
    assert faults(CONFIGS[name]) == []


def test_the_schema_and_the_models_take_every_form():
    assert faults(EVERY_FORM) == []
    assert ElectionSpec.model_validate(parse_document("e", EVERY_FORM).value).title == "2020"


@pytest.mark.parametrize(
    ("right", "wrong"), [("member:", "members:"), ("percent", "per cent"), ("0.9]", "9]")]
)
def test_the_schema_catches_mistakes(right, wrong):
    assert len(faults(EVERY_FORM.replace(right, wrong))) == 1
