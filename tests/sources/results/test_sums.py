"""What is added up, and what must not be. Headers are in other languages on purpose."""

import pytest

from tests.support import CORPUS, needs_shared, refusal
from tests.trial import BITS, WIDE, holds, trial

LONG = "columns: {race: race, candidate: party, votes: n}"
NAMED = "columns: {race: race, candidate: name, party: party, votes: n}"
COLUMNS = "columns: {race: race}, votes: {D: d, R: r}"
WARDS = "race,kreis,lokal,d,r|North,Ulm,1,110,150|North,Ulm,2,90,130|{}North,Aue,1,300,190|South,Hof,1,10,20|"  # noqa: E501


@pytest.mark.parametrize("add_up", ["true", "[kreis, lokal]"])
@pytest.mark.parametrize(
    ("extra", "expected"),
    [
        ("", BITS),
        ("North,Ulm,Insgesamt,200,280|", "line 4: the votes under 'Insgesamt' are the total"),
        ("North,Ulm,,200,280|", "are the total of other rows of 'North'"),
        ("North,Alle,Alle,500,470|", "the votes under 'Alle Alle' are the total"),
        ("North,Aue,Total,300,190|", "the votes under 'Total' are the total"),
        ("North,Aue,2,300,190|", BITS),
    ],
)
def test_rows_of_totals(tmp_path, add_up, extra, expected):
    holds(trial(tmp_path, WARDS.format(extra), read=f"{COLUMNS}, add_up: {add_up}"), expected)


def test_the_remedies_for_a_total_work(tmp_path):
    text, read = WARDS.format("North,Ulm,Yhteensä,200,280|"), f"{COLUMNS}, add_up: true"
    test = "where: {lokal: {not: 'Yhteensä'}}"
    assert f"`{test}`" in refusal(trial(tmp_path, text, read=read))
    holds(trial(tmp_path, text, read=f"{read}, {test}"), BITS)
    project = trial(tmp_path, text, read=f"{read}, confirm: parts")
    assert project.score(by="race")["winner"].to_list() == ["R", "R"]


STAGES = {
    "ranked choice": "race,x,d,r,g|North,1,400,460,140|North,2,505,480,|South,1,10,20,1|",
    "runoff": "race,x,d,r,g|North,premier,400,490,140|North,second,305,280,|South,premier,1,2,0|",
    "both runoffs": "race,x,d,r,g|North,a,40,49,14|North,b,30,28,|South,a,9,20,5|South,b,8,9,|",
    "counts": "race,x,d,r,g|North,tidig,100,400,0|North,sen,520,500,0|South,sen,10,20,0|",
    "newest first": "race,x,d,r,g|North,100,520,500,0|North,35.5,100,400,0|South,100,1,2,0|",
    "times": "race,x,d,r,g|North,2026-11-04,9,1,0|North,2026-11-05,12,2,0|South,2026-11-05,1,2,0|",
}


@pytest.mark.parametrize("kind", STAGES)
def test_stages_are_never_added_up_and_the_last_decides(tmp_path, kind):
    votes = "votes: {D: d, R: r, G: g}"
    read = f"columns: {{race: race}}, {votes}, add_up: true"
    holds(trial(tmp_path, STAGES[kind], read=read), "name it as `columns.round`")
    read = f"columns: {{race: race, round: x}}, {votes}"
    if kind in ("runoff", "both runoffs", "counts"):
        holds(trial(tmp_path, STAGES[kind], read=read), "List them all under `rounds`")
        read += ", rounds: [premier, second, a, b, tidig, sen]"
    holds(trial(tmp_path, STAGES[kind], read=read), BITS)


def test_each_county_has_its_own_last_count(tmp_path):
    text = (
        "race,kreis,um,d,r|North,Ulm,2026-11-03 20:00,10,90|North,Ulm,2026-11-03 22:00,200,100|"
        "North,Aue,2026-11-03 23:00,50,60|South,Hof,2026-11-03 21:00,1,2|"
    )
    read = "columns: {race: race, round: um}, votes: {D: d, R: r}, add_up: [kreis]"
    holds(trial(tmp_path, text, read=read), BITS)
    holds(trial(tmp_path, text, read=f"{COLUMNS}, add_up: true"), "successive counts")


@pytest.mark.parametrize(
    ("text", "add_up", "expected"),
    [
        ("race,party,n|North,D,90|North,R,80|North,D,90|North,R,70|", "true", BITS),
        ("race,party,n|North,D,90|North,R,80|North,D,90|North,R,80|", "true", BITS),
        ("race,party,n|North,D,10|North,R,80|North,D,95|North,R,90|", "true", "successive"),
        ("race,party,n|North,D,90|North,R,80|North,D,90|North,R,70|", "false", "several lines"),
        ("race,party,n|North,D,90|North,R,80|North,D,90|North,R,70|", "[n]", "several lines"),
    ],
)
def test_places_that_the_file_does_not_name(tmp_path, text, add_up, expected):
    text += "South,D,1|South,R,2|"
    holds(trial(tmp_path, text, read=f"{LONG}, add_up: {add_up}"), expected)


@pytest.mark.parametrize(
    ("add_up", "expected"),
    [("[by, sted]", BITS), ("true", BITS), ("by", "`add_up: [by, sted]`"), ("bye", "no column")],
)
def test_listed_columns_must_identify_a_row(tmp_path, add_up, expected):
    text = "race,by,sted,d,r|North,A,x,90,80|North,A,y,90,80|North,B,x,5,20|South,C,z,1,2|"
    holds(trial(tmp_path, text, read=f"{COLUMNS}, add_up: {add_up}"), expected)


def test_twin_rows_that_decide_a_race_are_asked_about(tmp_path):
    text = "race,by,d,r|North,A,90,80|North,A,90,80|North,B,5,20|South,C,1,2|"
    holds(trial(tmp_path, text, read=f"{COLUMNS}, add_up: true"), "rows that stand twice")
    holds(trial(tmp_path, text, read=f"{COLUMNS}, add_up: true, confirm: parts"), BITS)


def test_ways_of_voting_and_their_columns_are_no_stages(tmp_path):
    text = (
        "race,modus,d,r,election_day|North,Brief,70,20,3|North,Urne,60,90,8|"
        "South,Brief,30,10,4|South,Urne,20,90,9|"
    )
    holds(trial(tmp_path, text, read=f"{COLUMNS}, add_up: true"), BITS)


SOUTH = "race,by,name,party,n|North,A,Ida Lund,D,3|North,A,Ole Berg,R,2|South,B,Pia Holm,D,210|South,C,Pia Holm,D,230|"  # noqa: E501


@pytest.mark.parametrize(
    ("first", "second", "expected"),
    [
        ("EVA K DAHL,R", "Eva K. Dahl,R", BITS),
        ('"Dahl, Eva",R', "Eva Dahl,R", BITS),
        ("Eva Dahl,", "Eva Dahl,REP", BITS),
        ("Eva Dahl,R", "Evelyn K Dahl,R", "may be one person"),
        ("Eva Dahl,R", ",R", "may be one person"),
    ],
)
def test_one_person_under_two_spellings(tmp_path, first, second, expected):
    text = f"{SOUTH}South,B,{first},290|South,C,{second},270|"
    holds(trial(tmp_path, text, read=f"{NAMED}, add_up: [by]"), expected)


NAMESAKES = (
    "race,vorname,name,party,n|North,Ida,Lund,D,40|North,Ole,Berg,R,30|North,Tor,Berg,X,20|"
    "South,Pia,Holm,D,1|South,Eva,Dahl,R,2|"
)


@pytest.mark.parametrize("more", ["", ", add_up: true"])
def test_two_people_with_one_surname_are_never_told_to_be_added_up(tmp_path, more):
    said = refusal(trial(tmp_path, NAMESAKES, read=NAMED + more))
    assert "`columns: {candidate: [vorname, name]}`" in said
    assert "add_up" not in said
    read = NAMED.replace("candidate: name", "candidate: [vorname, name]")
    holds(trial(tmp_path, NAMESAKES, read=read + more), BITS)


@pytest.mark.parametrize(
    ("party", "candidates", "expected"),
    [
        ("D", "[D, R, Green]", BITS),
        ("X", "[D, R, Green]", "name stands for 'Green', but their party is 'X'"),
    ],
)
def test_a_surname_is_no_party(tmp_path, party, candidates, expected):
    text = f"race,name,party,n|North,Green,{party},5|North,Berg,R,4|South,Holm,D,1|South,Dahl,R,2|"
    forecasts = "race,d,r,g|North,.8,.19,.01|South,.29,.7,.01|"
    source = "columns: {race: race}, probabilities: {D: d, R: r, Green: g}"
    holds(
        trial(tmp_path, text, forecasts, read=NAMED, source=source, candidates=candidates), expected
    )


def test_a_listed_person_keeps_their_own_entry(tmp_path):
    text = "race,name,party,n|North,Lund,I,5|North,Berg,R,4|South,Holm,D,1|South,Dahl,R,2|"
    forecasts = "race,d,r,l|North,0,.2,.8|South,.3,.7,|"
    source = "columns: {race: race}, probabilities: {D: d, R: r, Lund: l}"
    holds(
        trial(tmp_path, text, forecasts, read=NAMED, source=source, candidates="[D, R, Lund]"), BITS
    )


def test_two_contests_in_one_race_are_known_by_their_own_candidates(tmp_path):
    text = (
        "race,slag,name,party,n|North,a,Lund,D,5|North,a,Berg,R,4|North,b,Moe,D,3|North,b,Vik,R,9|"
        "South,a,Holm,D,1|South,a,Dahl,R,2|"
    )
    holds(trial(tmp_path, text, read=NAMED), "'North' has votes from more than one 'slag'")
    holds(trial(tmp_path, text, read=f"{NAMED}, where: {{slag: a}}"), BITS)


def test_lines_with_a_party_and_no_name(tmp_path):
    text = "race,tag,name,party,won|North,1,,D,1|North,1,,R,0|North,2,,D,1|South,1,,R,1|"
    read = "columns: {race: race, candidate: name, party: party, won: won}"
    holds(trial(tmp_path, text, read=read), BITS)
    text = "race,by,name,party,n|North,A,,D,4|North,A,,R,6|North,B,,D,5|South,C,,R,1|"
    holds(trial(tmp_path, text, read=NAMED), "`add_up: [by]`")
    holds(trial(tmp_path, text, read=f"{NAMED}, add_up: [by]"), BITS)


@needs_shared
@pytest.mark.parametrize("more", ["", ", add_up: true"])
def test_the_commons_candidates_by_surname_give_the_official_winners(tmp_path, more):
    def winners(name, read):
        project = trial(
            tmp_path,
            forecasts="race,p|E14001063,.5|",
            source=WIDE.replace("D: p", "Lab: p") + ", rest: Con",
            candidates="[Lab, Con, LD, Green]",
            files={"r.csv": (CORPUS / "uk2024" / name).read_text("utf-8").replace("|", " ")},
            read=read,
        )
        return {race.id: race.winner for race in project.load()[0].election.races}

    columns = "race: ONS ID, candidate: Candidate surname, party: Party abbreviation, votes: Votes"
    found = winners("HoC-GE2024-results-by-candidate.csv", f"columns: {{{columns}}}{more}")
    official = "columns: {race: ONS ID, winner: First party}"
    assert found == winners("HoC-GE2024-results-by-constituency.csv", official)
    assert (len(found), found["E14001162"]) == (650, "LD")


@pytest.mark.parametrize("add_up", ["true", "[kreis]"])
@pytest.mark.parametrize(
    ("rows", "expected"),
    [
        ("Ulm,100,300|Aue,150,250|Ost,250,550|Hof,600,200", "line 4: the votes under 'Ost'"),
        ("Hof,600,200|Ost,250,550|Ulm,100,300|Aue,150,250", "line 3: the votes under 'Ost'"),
        ("Ulm,100,400|Ulm Total,100,400|Hof,600,200", "the votes under 'Ulm Total'"),
        ("Ulm,100,300|Aue,150,250|Ost,250,550|Hof,900,200", BITS),
    ],
)
def test_a_total_of_some_rows_stops_where_the_winner_turns_on_it(tmp_path, add_up, rows, expected):
    text = f"race,kreis,d,r|North,{rows.replace('|', '|North,')}|South,Au,10,20|"
    holds(trial(tmp_path, text, read=f"{COLUMNS}, add_up: {add_up}"), expected)


@pytest.mark.parametrize("add_up", ["", ", add_up: [party]"])
@pytest.mark.parametrize("name", ["Ann M. Lee", "Lee", "LEE Ann", "Ann Lea", "Ann Lee/Tom Hill"])
def test_one_person_spelled_two_ways_on_two_party_lines(tmp_path, name, add_up):
    text = f"race,name,party,n|North,Ann Lee,D,450|North,{name},WF,100|North,Bob Ray,R,500|"
    project = trial(tmp_path, text + "South,Cy,D,1|South,Ed,R,2|", read=NAMED + add_up)
    holds(project, "may be one person in 'North'")


@pytest.mark.parametrize(
    "rows",
    [
        "a,Ann Lee,D,30|b,A. Li,D,30|c,Annie,D,30|a,Bob,R,25|b,Bob,R,25|c,Bob,R,25",
        "a,Will,D,30|b,Will,D,0|a,Bill,D,0|b,Bill,D,30|a,Bob,R,20|b,Bob,R,25",
    ],
)
def test_one_person_spelled_differently_in_each_county(tmp_path, rows):
    text = f"race,kreis,name,party,n|North,{rows.replace('|', '|North,')}|South,a,Ed,R,2|"
    holds(trial(tmp_path, text, read=f"{NAMED}, add_up: [kreis]"), "may be one person")
