import pytest

from ballotscore import limits
from tests.selection.small import account, election, model, races, results, winners
from tests.support import refusal

VOTES = "columns: {race: race, candidate: who, votes: n}"
PARTY = "columns: {race: race, candidate: who, party: party, votes: n}"
WON = "columns: {race: race, candidate: who, won: won}"
THREE = "candidates: [Ann, Bob, Cy]\n"
BOTH = model("columns: {race: race}, rest: Bob, probabilities: {Ann: p}")


@pytest.mark.parametrize(
    ("keys", "text"),
    [
        ("columns: {race: race, winner: w}", "race,w\nNorth,ann\nSouth,R\nWest,\n"),
        ("columns: {race: race}, won: {Ann: a}", "race,a\nNorth,TRUE\nSouth,0.0\nWest,NA\n"),
        (
            "columns: {race: race}, won: {Ann: a, Bob: b}",
            "race,a,b\nNorth,1,0\nSouth,0,1\nWest,0,0",
        ),
        (WON, "race,who,won\nNorth,D,Win\nNorth,R,Loss\nSouth,R,x\nSouth,D,\nWest,D,\nWest,R,\n"),
        (WON, "race,who,won\nNorth,Ann,1\nSouth,Ann,0\nWest,Ann,\n"),
        (VOTES, 'race,who,n\nNorth,D,"1,200"\nNorth,R,900\nSouth,D,\nSouth,R,1\nWest,D,\nWest,R,'),
        (
            "columns: {race: race}, votes: {Bob: b, Ann: a}",
            "race,a,b\nNorth,10,9\nSouth,,1\nWest,7,7\n",
        ),
    ],
)
def test_every_form_gives_the_same_winners(tmp_path, keys, text):
    project = election(tmp_path, results(keys), results=text)
    assert winners(project) == {"North": "Ann", "South": "Bob", "West": None}
    assert races(project)["West"].status == "undecided"


def test_one_sides_losses_need_a_winner_among_more_than_two(tmp_path):
    keys, text = "columns: {race: race}, won: {Ann: a}", "race,a\nNorth,1\nSouth,0\n"
    message = refusal(election(tmp_path, THREE + BOTH + results(keys), results=text))
    assert "results.csv, line 3: 'Ann' lost 'South', and nothing says who won" in message
    project = election(tmp_path, THREE + BOTH + results(f"{keys}, rest: Cy"), results=text)
    assert winners(project)["South"] == "Cy"


@pytest.mark.parametrize(
    ("keys", "text", "said"),
    [
        ("columns: {race: race, winner: w}", "race,w\nNorth,Ann\nnorth,Bob\n", "two different"),
        ("columns: {race: race, winner: w}", "race,w\nNorth,Anne\n", "Did you mean 'Ann'?"),
        ("columns: {race: race, winner: w}", "race,w\n,Ann\nNorth,Ann\n", "names no race"),
        (WON, "race,who,won\nNorth,Ann,1\nNorth,Bob,1\n", "has 2 winners"),
        (WON, "race,who,won\nNorth,Ann,1\nNorth,Ann,0\n", "both won and lost"),
        (WON, "race,who,won\nNorth,Ann,maybe\n", "'maybe', which is not yes or no"),
        (VOTES, "race,who,n\nNorth,Ann,-5\nNorth,Bob,1\n", "holds -5 votes"),
        (VOTES, "race,who,n\nNorth,Ann,many\nNorth,Bob,1\n", "'many'"),
        (VOTES, "race,who,n\nNorth,Ann,5\nSouth,Ann,1\n", "only 'Ann' has votes"),
        ("columns: {race: race}, votes: {Ann: n}", "race,n\nNorth,5\n", "only 'Ann' has votes"),
        ("columns: {race: race}, votes: {Ann: a, D: b}", "race,a,b\nNorth,5,6\n", "both stand for"),
        ("columns: {race: race, winner: w, weight: e}", "race,w,e\nNorth,Ann,\n", "weight of"),
        ("columns: {race: race, winner: w, weight: e}", "race,w,e\nNorth,Ann,-1\n", "0 or more"),
        (
            "columns: {race: race, winner: w, weight: e}",
            "race,w,e\nNorth,Ann,1\nNorth,Ann,2\n",
            "two different weights",
        ),
    ],
)
def test_faulty_results_are_refused_with_a_line(tmp_path, keys, text, said):
    message = refusal(election(tmp_path, results(keys), results=text))
    assert said in message
    assert ", line " in message


STAGES = "race,stage,who,n\nNorth,first,Ann,6\nNorth,runoff,Ann,5\nNorth,runoff,Bob,8\n"


def test_several_vote_lines_are_refused_until_separated_or_added_up(tmp_path):
    message = refusal(election(tmp_path, results(VOTES), results=STAGES))
    assert "results.csv, line 3" in message
    assert "stage ('first', 'runoff')" in message
    for keys, winner in (("where: {stage: runoff}", "Bob"), ("add_up: [stage]", "Ann")):
        project = election(tmp_path, results(f"{VOTES}, {keys}"), results=STAGES)
        assert winners(project) == {"North": winner}


def test_add_up_counts_equal_counties_but_not_a_repeated_row(tmp_path):
    text = "race,county,who,n\nNorth,a,Ann,5\nNorth,b,Ann,5\nNorth,a,Bob,8\nNorth,a,Bob,8\n"
    project = election(tmp_path, results(f"{VOTES}, add_up: true"), results=text)
    assert races(project)["North"].votes == {"Ann": 10, "Bob": 8}
    assert account(project, "Results")["left_out"] == ["1 repeating another row"]


def test_add_up_joins_a_candidates_spellings(tmp_path):
    text = "race,county,who,n\nNorth,a,Ann,5\nNorth,b,D,5\nNorth,a,Bob,8\n"
    project = election(tmp_path, results(f"{VOTES}, add_up: true"), results=text)
    assert races(project)["North"].votes == {"Ann": 10, "Bob": 8}


def test_the_winner_is_a_person_and_not_the_party_with_most_votes(tmp_path):
    text = "race,who,party,n\nNorth,Kim,D,4\nNorth,Lee,D,4\nNorth,Max,R,5\n"
    race = races(election(tmp_path, results(PARTY), results=text))["North"]
    assert (race.winner, race.winner_name) == ("Bob", "Max")


def test_the_largest_party_line_is_summed_over_counties(tmp_path):
    text = """
        race,county,who,party,n
        North,a,Kim,D,4
        North,b,Kim,D,4
        North,a,Kim,Green,5
        North,a,Max,R,12
    """
    project = election(tmp_path, results(f"{PARTY}, add_up: true"), results=text)
    assert winners(project) == {"North": "Ann"}


def test_nameless_lines_never_add_up_to_a_winner(tmp_path):
    text = "race,kind,who,n\nNorth,a,,4\nNorth,b,,4\nNorth,c,Ann,5\n"
    project = election(tmp_path, results(f"{VOTES}, add_up: true"), results=text)
    assert winners(project) == {"North": "Ann"}


def test_winners_under_half_are_listed(tmp_path):
    text = "race,who,n\nNorth,Ann,4999\nNorth,Bob,4001\nNorth,Cy,1000\nSouth,Bob,5\nSouth,Ann,4\n"
    remarks = account(election(tmp_path, results(VOTES), results=text), "Results")["remarks"]
    assert remarks == [
        "Won with under 50%, which in some places leads to a runoff: North (Ann, 49.9%)."
    ]


def test_totals_weights_and_names(tmp_path):
    keys = "columns: {race: id, name: name, weight: e, total: all}, votes: {Ann: a, Bob: b}"
    project = election(tmp_path, results(keys), results="id,name,e,a,b,all\n07,North,3,6,3,10\n")
    race = races(project)["07"]
    assert (race.name, race.weight, race.total) == ("North", 3, 10)
    assert project.score()["races"].to_list() == [1]


OPEN = "race,winner\nNorth,\nSouth,Bob\n"


def test_a_call_is_provisional_and_yields_to_an_agreeing_result(tmp_path):
    found = races(election(tmp_path, "calls: {north: D, South: Bob}", results=OPEN))
    assert [(race.winner, race.status) for race in found.values()] == [
        ("Ann", "provisional"),
        ("Bob", "final"),
    ]


def test_an_override_replaces_the_winner_and_their_votes(tmp_path):
    config = results(VOTES) + "overrides: {North: {winner: R, reason: recount}}"
    race = races(election(tmp_path, config, results="race,who,n\nNorth,D,2\nNorth,R,1\n"))["North"]
    assert (race.winner, race.status, race.reason) == ("Bob", "overridden", "recount")
    assert race.votes == {}


@pytest.mark.parametrize(
    ("config", "said"),
    [
        ("calls: {South: Ann}", "data/results.csv, line 3 gives it to 'Bob'"),
        ("calls: {Nroth: Ann}", "Did you mean 'North'?"),
        ("calls: {North: Anne}", "Did you mean 'Ann'?"),
        ("overrides: {North: {winner: Bobb, reason: x}}", "Did you mean 'Bob'?"),
        (
            "overrides: {North: {winner: Ann, reason: x}, NORTH: {winner: Bob, reason: y}}",
            "'NORTH' is the same race as 'North'",
        ),
        ("ignore_races: [North, South]", "every race is ignored"),
    ],
)
def test_faulty_rulings_point_to_the_config(tmp_path, config, said):
    message = refusal(election(tmp_path, config, results=OPEN))
    assert message.startswith("config/test.yml, line")
    assert said in message


def test_ignored_races_are_dropped_before_they_are_validated(tmp_path):
    text = "race,who,n\nNorth,Ann,2\nNorth,Bob,1\nMoon,Ann,many\n"
    config = results(VOTES) + "ignore_races: [Moon]"
    project = election(tmp_path, config, results=text, model="race,p\nNorth,0.5\nMoon,7\n")
    assert winners(project) == {"North": "Ann"}


def two_sources(first="", second=""):
    return f"""
        results:
          - {{file: data/results.csv, columns: {{race: race, winner: winner}}, {first}}}
          - {{file: data/more.csv, columns: {{race: race, winner: winner{second}}}}}
    """


def test_several_sources_join_and_must_agree(tmp_path):
    project = election(tmp_path, two_sources(), more="race,winner\nNorth,Ann\nWest,Bob\n")
    assert winners(project) == {"North": "Ann", "South": "Bob", "West": "Bob"}
    message = refusal(election(tmp_path, two_sources(), more="race,winner\nNorth,Bob\n"))
    assert "data/more.csv, line 2: 'North' has another result at data/results.csv" in message


def test_weights_are_in_every_source_or_none(tmp_path):
    project = election(tmp_path, two_sources("", ", weight: e"), more="race,winner,e\nWest,Bob,1\n")
    assert "'North' has no weight" in refusal(project)


def test_the_limit_on_races(tmp_path):
    text = "race,winner\n" + "".join(f"{n},Ann\n" for n in range(limits.RACES + 1))
    assert f"the limit is {limits.RACES:,}" in refusal(election(tmp_path, results=text))


def test_votes_of_two_years_are_never_added_up_unless_allowed(tmp_path):
    text = "race,who,n,year\nNorth,Ann,5,2016\nNorth,Bob,4,2020\nNorth,Bob,3,2016\n"
    keys = "columns: {race: race, candidate: who, votes: n}, add_up: true"
    assert "more than one 'year'" in refusal(election(tmp_path, results(keys), results=text))
    project = election(tmp_path, results(f"{keys}, may_differ: year"), results=text)
    assert winners(project) == {"North": "Bob"}
    assert account(project, "Results")["remarks"] == ["Votes were added up over year."]


def test_a_count_decides_nothing_until_it_is_final_and_may_be_called_either_way(tmp_path):
    text = "race,a,b,done\nNorth,3,,no\nSouth,5,,yes\n"
    config = results("columns: {race: race, final: done}, votes: {Ann: a, Bob: b}")
    project = election(tmp_path, config, results=text)
    assert winners(project) == {"North": None, "South": "Ann"}
    assert account(project, "Results")["remarks"] == ["Only the winner has votes in 'South'."]
    project = election(tmp_path, config + "calls: {North: Bob}", results=text)
    assert winners(project)["North"] == "Bob"


def test_a_flag_in_a_races_key_is_named_by_its_column(tmp_path):
    text = "state,special,winner\nMN,false,Ann\nMN,true,Bob\n"
    config = results("columns: {race: [state, special], winner: winner}") + "geography: us-states"
    project = election(tmp_path, config, results=text, model="race,p\nMN-true,0.5\n")
    names = [race.name for race in project.load()[0].election.races]
    assert names == ["Minnesota", "Minnesota (special)"]


def test_a_seats_label_is_shown_only_where_a_state_has_two(tmp_path):
    text = "race,winner\nOH-S1,Ann\nMN-S1,Ann\nMN-S2,Bob\n"
    config = results("columns: {race: race, winner: winner}, office: Senate")
    files = {"results": text, "model": "race,p\nOH-S1,0.5\n"}
    project = election(tmp_path, config + "geography: us-states", **files)
    names = [race.name for race in project.load()[0].election.races]
    assert names == ["Minnesota S1", "Minnesota S2", "Ohio"]
