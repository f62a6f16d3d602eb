import pytest

from ballotscore import limits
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


def test_a_mistyped_race_on_one_line_of_votes_is_refused(tmp_path):
    project = election(
        tmp_path,
        results("columns: {race: race, candidate: who, votes: n}"),
        results="race,who,n\nNorht,Ann,9\nNorth,Bob,5\nNorth,Cy,1\nSouth,Ann,1\nSouth,Bob,2\n",
    )
    assert "line 2: nobody forecast 'Norht', and its votes seem to belong to 'North'" in refusal(
        project
    )


def test_an_override_without_a_winner_makes_the_race_undecided(tmp_path):
    project = election(tmp_path, "overrides: {North: {winner: , reason: annulled}}")
    assert project.score(by="race").filter(race="North")["status"].to_list() == ["undecided"]


def _green_wins_north(tmp_path, north, south):
    text = f"race,who,p\nNorth,Red,0.4\nNorth,{north},0.6\nSouth,Red,0.5\nSouth,{south},0.5\n"
    won = "race,winner\nNorth,Green\nSouth,Red\n"
    return election(
        tmp_path, model(LONG) + "candidates: [Red, Blue, Green]", model=text, results=won
    )


@pytest.mark.parametrize(("north", "south"), [("Miljø", "Miljø"), ("G", "Green")])
def test_an_unlisted_name_in_the_place_of_a_listed_winner_is_caught(tmp_path, north, south):
    message = refusal(_green_wins_north(tmp_path, north, south))
    assert f"leaves out 'Green', who won, but names '{north}'" in message


def test_a_stranger_in_one_race_may_be_the_winner_misspelt(tmp_path):
    message = refusal(_green_wins_north(tmp_path, "Miljø", "Green"))
    assert "leaves out 'Green', who won, but names 'Miljø'" in message


def test_a_stranger_whom_another_file_names_beside_the_winner_is_a_rival(tmp_path):
    project = election(
        tmp_path,
        TWO_MODELS,
        results="race,winner\nNorth,Cy\n",
        model="race,who,p\nNorth,Ada,0.6\nNorth,Bo,0.4\n",
        other="race,who,p\nNorth,Ada,0.5\nNorth,Bo,0.3\nNorth,Cy,0.2\n",
    )
    assert project.score(by="race")["p_winner"].to_list() == [0, 0.2]


def test_a_candidate_of_one_race_among_many_is_not_the_yes_side(tmp_path):
    text = "race,who,p\n" + "".join(f"R{n},A{n},0.6\nR{n},B{n},0.4\n" for n in range(5))
    won = "race,winner\n" + "".join(f"R{n},A{n}\n" for n in range(5))
    project = election(tmp_path, model(LONG) + "candidates: [A0]", model=text, results=won)
    assert project.score()["bias"].to_list() == [None]
