"""Races inside ids, by class or office, and several forecasters in one file. All synthetic."""

import pytest

from ballotscore.sources.ids import parse_id
from tests.support import refusal, write


def project(root, results, forecasts, keys="", more="geography: us-states"):
    office = ", office: office" * results.startswith("race,office")
    config = f"""
        title: Synthetic
        date: 2026-11-03
        {more}
        candidates: [D, R]
        results: {{file: r.csv, columns: {{race: race, winner: winner{office}}}}}
        defaults: {{file: f.csv, columns: {{race: race}}, probabilities: {{D: p}}}}
        forecasters: {{M: {{{keys}}}}}
    """
    files = {"r.csv": results.replace("|", "\n"), "f.csv": forecasts.replace("|", "\n")}
    return write(root, files | {"config/e.yml": config})


def chances(made):
    return dict(made.score(by="race").select("race", "p_winner").rows())


@pytest.mark.parametrize(
    ("text", "pattern", "found"),
    [
        ("2026-house-AZ-01", "2026-{office}-{race}", ("AZ-01", "house")),
        ("AZ-01-house", "{race}-{office}", ("AZ-01", "house")),
        ("New York Senate", "{race} {office}", ("New York", "Senate")),
        ("AZ_h_01", "{race}_{office}_{race}", ("AZ-01", "h")),
        ("who wins Ohio in 2026?", "Who wins {race} in *", ("Ohio", "")),
        ("National", "2026-{race}", ("National", "")),
    ],
)
def test_race_format(text, pattern, found):
    assert parse_id(text, pattern)[:2] == found


def test_a_class_or_office_in_a_code_finds_the_states_race(tmp_path):
    results = "race,office,winner|Texas,Senate,D|Texas,Governor,D|Arkansas,Senate,D|TX-1,House,D"
    made = project(tmp_path, results, "race,p|TX-S2,.6|TX-G1,.7|AR_Senate,.8")
    assert chances(made) == {"TX Senate": 0.6, "TX Governor": 0.7, "AR Senate": 0.8}
    assert chances(project(tmp_path, "race,winner|WI-S3,D", "race,p|Wisconsin,.6")) == {
        "WI-S3": 0.6
    }


@pytest.mark.parametrize(
    ("results", "forecasts", "said"),
    [
        ("Minnesota,D", "MN-S1,.6|MN-S2,.7", "would both be the results' 'MN'"),
        ("MN-S1,D|MN-S2,D", "Minnesota,.6", "'Minnesota' could be 'MN-S1', 'MN-S2'"),
        ("Minnesota,D|Minnesota special,D", "MN-S2,.6", "'MN-S2' could be"),
        ("MN-S1,D", "MN-S2,.6", "'MN-S2' is not in the results"),
        ("Minnesota special,D", "Minnesota,.6", "'Minnesota' is not in the results"),
    ],
)
def test_two_senate_races_in_one_state_stay_apart(tmp_path, results, forecasts, said):
    assert said in refusal(project(tmp_path, f"race,winner|{results}", f"race,p|{forecasts}"))


def test_only_a_plausible_race_is_suggested(tmp_path):
    assert "Did you mean" not in refusal(
        project(tmp_path, "race,winner|Iowa,D", "race,p|AR_Senate,.6")
    )
    results = "race,winner|Elmshire East,D|Oakham,D"
    assert "Did you mean" not in refusal(
        project(tmp_path, results, "race,p|Elmshire North,.6", more="")
    )
    assert "mean 'Oakham'" in refusal(project(tmp_path, results, "race,p|Okaham,.6", more=""))


def test_a_source_has_its_own_spellings_and_rows_to_ignore(tmp_path):
    keys = "read_as: {Buckeye: Ohio}, ignore_races: [National]"
    made = project(tmp_path, "race,winner|Ohio,D", "race,p|buckeye,.6|National,.5", keys)
    assert chances(made) == {"OH": 0.6}


def test_an_empty_winner_in_quotes_makes_the_race_undecided(tmp_path):
    more = 'overrides: {Ohio: {winner: "", reason: recount}}'
    made = project(tmp_path, "race,winner|Ohio,D|Iowa,D", "race,p|Ohio,.6|Iowa,.6", more=more)
    assert chances(made) == {"Ohio": None, "Iowa": 0.6}


def test_a_ward_of_two_seats_can_be_scored_as_its_message_says(tmp_path):
    rows = "ward,who,won,p\nHill,Ann,1,.9\nHill,Bob,1,.6\nHill,Cy,0,.5\n"
    head = "title: Synthetic\ndate: 2026-05-07\n"
    plain = "results: {file: f.csv, columns: {race: ward, candidate: who, won: won}}"
    assert "make each candidate a race" in refusal(
        write(tmp_path, {"f.csv": rows, "config/e.yml": head + plain})
    )
    source = "file: f.csv, columns: {race: [ward, who]}"
    config = f"""{head}candidates: [Elected, Not elected]
results: {{{source}, won: {{Elected: won}}}}
forecasters: {{M: {{{source}, probabilities: {{Elected: p}}}}}}"""
    assert list(chances(write(tmp_path, {"config/e.yml": config})).values()) == [0.9, 0.6, 0.5]


def test_one_entry_gives_a_forecaster_for_each_name(tmp_path):
    forecasts = "race,by,p|Ohio,Ann,.6|Iowa,ann,.7|Ohio,Bob,.8|Iowa,Bob,.9"
    made = project(tmp_path, "race,winner|Ohio,D|Iowa,D", forecasts, "columns: {forecaster: by}")
    assert made.score().select("forecaster", "races").rows() == [("Bob", 2), ("Ann", 2)]
    made.build()
    config = tmp_path / "config/e.yml"
    config.write_text(config.read_text() + "subsets: {Bobs: {covered_by: Bob}}\n")
    made.build()
    assert "Bobs" in (tmp_path / "site/e/index.html").read_text("utf-8")
    assert (tmp_path / "site/e/forecasters/ann/index.html").is_file()


def test_an_election_with_no_forecaster_yet_checks_and_builds(tmp_path):
    config = (
        "title: Synthetic\ndate: 2026-11-03\nresults: {file: r.csv, columns: {race: r, winner: w}}"
    )
    made = write(tmp_path, {"config/e.yml": config, "r.csv": "r,w\nNorth,D\nSouth,R\n"})
    assert made.score().is_empty()
    assert "no forecaster yet" in " ".join(made.cautions())
    made.build()
    assert "no forecaster yet" in (tmp_path / "site/e/index.html").read_text("utf-8")
