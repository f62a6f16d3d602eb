import pytest

from ballotscore import limits
from ballotscore.selection.audit import cautions
from tests.selection.small import LONG, election, model, results
from tests.support import refusal

TWO_MODELS = f"""
candidates: []
defaults: {{{LONG}}}
forecasters: {{Model: {{file: data/model.csv}}, Other: {{file: data/other.csv}}}}
"""


@pytest.mark.parametrize("spelling", ["Bob Casey", "Casey, Robert", "Robert P. Casy", "Robert"])
def test_another_spelling_of_the_winner_never_scores_minus_infinity(tmp_path, spelling):
    rest = "North,Lou,0.1\nSouth,Kim,1\n"
    project = election(
        tmp_path,
        TWO_MODELS,
        results="race,winner\nNorth,Robert P. Casey\nSouth,Kim\n",
        model=f'race,who,p\nNorth,"{spelling}",0.9\n{rest}',
        other=f"race,who,p\nNorth,Robert P. Casey,0.9\n{rest}",
    )
    message = refusal(project)
    assert message.startswith("data/model.csv, line 2: the forecast for 'North' leaves out")
    assert spelling in message


@pytest.mark.parametrize(("slip", "right"), [("North", "South"), ("South", "North")])
def test_a_slip_in_one_race_is_caught_whether_the_first_candidate_won_or_not(tmp_path, slip, right):
    text = f"race,who,p\n{right},Ann,0.5\n{slip},Anne,0.5\n{slip},Bob,0.5\n"
    message = refusal(election(tmp_path, model(LONG), model=text))
    assert f"line 3: the forecast for '{slip}' leaves out 'Ann'" in message


def test_party_codes_that_the_config_lacks_are_caught(tmp_path):
    text = "race,who,p\nNorth,dem,0.5\nNorth,rep,0.5\n"
    assert "also: [...]" in refusal(election(tmp_path, model(LONG), model=text))


def test_an_unknown_winner_matters_only_where_the_race_was_forecast(tmp_path):
    project = election(tmp_path, results="race,winner\nNorth,Ann\nSouth,Zed\n")
    assert project.score(by="race")["race"].to_list() == ["North"]


def test_the_limit_on_candidates(tmp_path):
    text = "race,who,p\n" + "".join(f"North,c{n},0\n" for n in range(limits.CANDIDATES + 1))
    message = refusal(election(tmp_path, model(LONG), model=text))
    assert f"'North' has {limits.CANDIDATES + 1} candidates, and the limit is" in message


def test_a_mistyped_race_on_one_line_of_votes_is_pointed_out(tmp_path):
    project = election(
        tmp_path,
        results("columns: {race: race, candidate: who, votes: n}"),
        results="race,who,n\nNorht,Ann,9\nNorth,Bob,5\nNorth,Cy,1\nSouth,Ann,1\nSouth,Bob,2\n",
    )
    [caution] = cautions(*project.load())
    assert "data/results.csv, line 2 is the only line for 'Norht'" in caution
    assert "belongs to 'North'" in caution


def test_an_override_without_a_winner_makes_the_race_undecided(tmp_path):
    project = election(tmp_path, "overrides: {North: {winner: , reason: annulled}}")
    assert project.score(by="race").filter(race="North")["status"].to_list() == ["undecided"]
