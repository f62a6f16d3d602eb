"""Whatever the config changed, and whatever is not final, the site says. All data is made up."""

import html
import re

import pytest

from ballotscore.config import models
from tests.support import copy_bundled, run
from tests.trial import WIDE, WINNERS, trial


def page(project, address=""):
    project.generate()
    text = (project.root / "reports" / address / "index.md").read_text("utf-8")
    return " ".join(html.unescape(re.sub(r"</?(a|b|small)\b[^>]*>", "", text)).split())


VOTES = {"results": "race,by,d,r|North,1,9,1|South,1,1,2|"}
COUNTS = "columns: {race: race}, votes: {D: d, R: r}"
TIMED = {"forecasts": "race,t,p|North,2026-11-01,.8|North,2026-11-09,.9|"}
TIME = "columns: {race: race, time: t}, probabilities: {D: p}"
OPEN = "race,winner|North,|South,R|"
# For each key that alters a figure: an election that uses it, and what the method page says.
SAID = {
    "stands_for": ({"source": f"{WIDE}, stands_for: {{'.8': .9}}"}, "reads “.8” as 90.0%"),
    "floor": ({"floor": "0.01"}, "less than 1.0% is scored here as if given that much"),
    "ranked": ({"source": f"{WIDE}, ranked: false"}, "shows M without a rank"),
    "calls": ({"results": OPEN, "calls": "{North: D}"}, "provisional call: North"),
    "overrides": ({"overrides": "{North: {winner: R, reason: Recount}}"}, "The reason: Recount"),
    "ignore_races": ({"ignore_races": "[North, Mars]"}, "author's choice: North."),
    "as_of": ({"as_of": "2026-11-03 12:00"}, "3 Nov 2026, 12:00"),
    "window": ({"window": "{from: 2026-10-01}"}, "over the campaign on 1 Oct 2026"),
    "total": ({"total": "{result: 7}"}, "the author's figure: D 7"),
    "rank_by": ({"rank_by": "brier"}, "author chose that score"),
    "headline": ({"subsets": "{Up: [North]}", "headline": "up"}, "chose to lead with “Up”"),
    "missing": ({"source": f"{WIDE}, missing: NI"}, "reads “NI” as an empty cell"),
    "empty_result": ({"results": OPEN, "empty_result": "unknown"}, "No result in our sources, so"),
    "provisional": ({"read": f"{WINNERS}, provisional: {{winner: D}}"}, "provisional call: North"),
    "read_as": ({"source": f"{WIDE}, read_as: {{Up: North}}"}, "reads “Up” as North"),
    "rest": ({"source": f"{WIDE}, rest: R"}, "gave to nobody goes to R"),
    "issued": ({"source": f"{WIDE}, issued: 2026-11-01"}, "Its date is the author's"),
    "confirm": ({"source": f"{WIDE}, confirm: sides"}, "columns are the right way round"),
    "day_means": (TIMED | {"source": f"{TIME}, day_means: start"}, "count from its start"),
    "time_zone": (TIMED | {"source": f"{TIME}, time_zone: Asia/Tokyo"}, "read in Asia/Tokyo"),
    "add_up": (VOTES | {"read": f"{COUNTS}, add_up: [by]"}, "lines of votes are added up"),
    "may_differ": (VOTES | {"read": f"{COUNTS}, may_differ: by"}, "whatever their by"),
    "rounds": (
        VOTES | {"read": "columns: {race: race, round: by}, votes: {D: d, R: r}, rounds: [1]"},
        "last round decides",
    ),
    "unit": (
        {"forecasts": "race,p|North,1.25|", "source": f"{WIDE}, unit: decimal_odds"},
        "inverse of its decimal odds",
    ),
    "normalize": (
        {
            "forecasts": "race,p|North,.2|",
            "source": "columns: {race: race}, probabilities: {D: p, R: p}, normalize: true",
        },
        "normalised in 1 race, from 0.4",
    ),
    "kind": (
        {
            "forecasts": "race,who,b,a|North,D,.7,.8|",
            "source": "kind: market, columns: {race: race, candidate: who, bid: b, ask: a}",
        },
        "midpoint of a bid and an ask",
    ),
    "ratings": (
        {
            "forecasts": "race,r|North,Lean|",
            "source": "kind: ratings, columns: {race: race, rating: r}, ratings: {Lean: .7}",
        },
        "Lean as 70.0% D",
    ),
}
# These say where a figure is and how it is spelled, or are shown as they are.
HARMLESS = """
    file url sha256 member encoding credit link note sheet records where office decimal columns won
    votes shares known_before probabilities time_format day_zero color sources simulations title
    date intro notes geography map regions aliases lookup candidates results defaults forecasters
    subsets table fill_down stack_beside race race_format inherit
"""


def test_every_key_is_accounted_for():
    kinds = (models.ElectionSpec, models.Results, models.Forecaster)
    assert {key for kind in kinds for key in kind.model_fields} == {*SAID, *HARMLESS.split()}


@pytest.mark.parametrize("key", SAID)
def test_the_method_page_names_each_change(tmp_path, key):
    election, words = SAID[key]
    assert words in page(trial(tmp_path / "changed", **election), "trial/method")
    assert words not in page(trial(tmp_path / "plain", read=WINNERS), "trial/method")


def test_no_page_describes_minus_infinity_under_a_floor(tmp_path):
    assert "−∞" not in page(trial(tmp_path, floor="0.01"), "trial/method")


def test_a_figure_that_the_config_replaced_is_marked_beside_it(tmp_path):
    project = copy_bundled(tmp_path, name := "us-2016-president")
    config = tmp_path / f"config/{name}.yml"
    line = "    where: {forecaster: dailykos}\n"
    config.write_text(config.read_text().replace(line, line + "    stands_for: {'0': 0.005}\n"))
    assert "“0” is read as 0.5%" in page(project, f"{name}/races/mi")
    assert "Daily Kos (adjusted)</th><td>0.5% adjusted" in page(project, f"{name}/races/mi")
    assert 'Daily Kos (adjusted)</th><td data-score="log_total" class="bs-main">−36.41' in page(
        project, name
    )
    assert "as published, however" not in page(project, f"{name}/method")
    assert project.table("forecasts").filter(race="MI")["published"].drop_nulls()[0] == "0"


def test_ratings_read_as_chances_are_marked_on_every_page_that_names_them(tmp_path):
    rated = "kind: ratings, columns: {race: race, rating: r}, ratings: {a: .9, b: .1}, ranked: true"
    project = trial(
        tmp_path,
        files={"g.csv": "race,r|North,a|South,b|"},
        forecasters=f"{{M: {{file: f.csv, {WIDE}}}, Rater: {{file: g.csv, {rated}}}}}",
    )
    project.generate()
    for path in (tmp_path / "reports").rglob("index.md"):
        text = html.unescape(path.read_text("utf-8"))
        cells = re.findall(
            r'(?:scope="(?:row|col)">|bs-who[^>]*>|"label":\[|"name":)"?Rater(.{9})', text
        )
        assert {after for after in cells if "<small>" not in after} <= {" (ratings"}, path
    assert "Rater (ratings) scored best" in page(project)
    assert "Rater gave ratings" in run(tmp_path, "score").stderr


def test_a_call_is_credited_to_the_config(tmp_path):
    project = trial(tmp_path, OPEN, calls="{North: D}")
    assert "config/trial.yml, line 6 a call, and not" in page(project, "trial/races/north")
    for command in ("score", "compare"):
        assert "the scores rest on calls in 1 race" in run(tmp_path, command).stderr


def test_an_early_tie_is_only_a_tie_so_far(tmp_path):
    project = trial(
        tmp_path,
        "race,winner|North,|South,|",
        files={"g.csv": "race,p|North,.8|South,.6|"},
        calls="{North: D}",
        defaults=f"{{{WIDE}}}",
        forecasters="{M: {file: f.csv}, N: {file: g.csv}}",
    )
    text = page(project, "trial")
    assert 'description: "M and N tied for the best score so far' in text
    assert "so the tie may not last." in text
    assert "in this election" not in text
    assert "catch up" not in text


def test_a_group_is_named_where_it_is_scored(tmp_path):
    project = trial(
        tmp_path,
        "race,winner|Mayor,Cy|",
        "race,a,o|Mayor,.8,.2|",
        source="columns: {race: race}, probabilities: {Ada: a, Other: o}",
        candidates="[Ada, Cy]",
    )
    assert "scored on Cy and Other together" in page(project, "trial/races/mayor")
    assert "20.0% as a group" in page(project, "trial")


def test_two_configs_of_one_election_can_be_told_apart(tmp_path):
    project = copy_bundled(tmp_path, "us-2020-president")
    config = tmp_path / "config/us-2020-president.yml"
    config.with_name("again.yml").write_text(config.read_text())
    assert set(project.track_record()["races"]) == {51}
    home = page(project)
    assert "election (again)" in home
    assert "election (us-2020-president)" in home
    assert "Forecasts of 1 election," in home
