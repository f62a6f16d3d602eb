"""Counts that are missing, unfinished, or cut short."""

import pytest

from tests.trial import BITS, SOUTH, holds, trial

LONG = "columns: {race: race, candidate: party, votes: n}"
WIDE = "columns: {race: race}, votes: {D: d, R: r}"


@pytest.mark.parametrize(
    ("north", "expected"),
    [
        ("North,D,NA|North,R,4100", "line 2: 'D' has no count in 'North'"),
        ("North,D,4100|North,R,", "line 3: 'R' has no count in 'North'"),
        ("North,R,4100", "'D' has no count in 'North', though a forecast gave them 80.0%"),
        ("North,D,4100|North,R,9|North,G,", BITS),
        ("North,D,|North,R,", SOUTH),
        ("North,D,0|North,R,0", SOUTH),
        *((f"North,D,{cell}", BITS) for cell in ("0", "", "-1", "sans opposition", "4100")),
    ],
)
def test_a_long_file_without_some_counts(tmp_path, north, expected):
    holds(trial(tmp_path, f"race,party,n|{north}|South,D,1|South,R,2|", read=LONG), expected)


@pytest.mark.parametrize(
    ("north", "more", "expected"),
    [
        ("North,41,,50", "", BITS),
        ("North,,41,", "", "'D' has no count in 'North'"),
        ("North,0,,", "", BITS),
        ("North,,41,900", ", total: all", "'D' has no count in 'North'"),
        ("North,,41,41", ", total: all", SOUTH - 2.321928094887362),
    ],
)
def test_an_empty_cell_in_a_wide_file(tmp_path, north, more, expected):
    read = WIDE.replace("race: race", f"race: race{more}")
    holds(trial(tmp_path, f"race,d,r,all|{north}|South,1,2,3|", read=read), expected)


def test_one_county_without_the_losers_count(tmp_path):
    text = "race,by,d,r|North,A,50,10|North,B,60,|South,C,1,2|"
    holds(trial(tmp_path, text, read=f"{WIDE}, add_up: [by]"), "line 3: 'R' has no count")


@pytest.mark.parametrize(
    ("columns", "north", "south", "final"),
    [
        ("ausgezählt", "3", "100", "ausgezählt"),
        ("talt", "3%", "100%", "talt"),
        ("andel", "0.03", "1", "andel"),
        ("klare,av", "1,40", "55,55", "[klare, av]"),
        ("bureaux", "1/40", "55/55", "bureaux"),
    ],
)
def test_a_count_in_progress_is_known_by_its_numbers(tmp_path, columns, north, south, final):
    text = f"race,d,r,{columns}|North,100,900,{north}|South,1000,2000,{south}|"
    holds(trial(tmp_path, text, read=WIDE), f"`columns: {{final: {final}}}`")
    read = WIDE.replace("race: race", f"race: race, final: {final}")
    holds(trial(tmp_path, text, read=read), SOUTH)


@pytest.mark.parametrize(
    "text",
    [
        "race,d,r,turnout|North,900,800,61.5|South,1000,2000,70|",
        "race,d,r,urban|North,1600,1500,35|South,1000,2000,100|",
        "race,d,r,share|North,900,,100|South,1000,1100,47.6|",
        "race,d,r,sitting|North,900,800,1|South,100,110,0|",
        "race,d,r,reporting|North,900,100,97|South,1000,2000,100|",
    ],
)
def test_other_percentages_are_no_count_in_progress(tmp_path, text):
    holds(trial(tmp_path, text, read=WIDE), BITS)


@pytest.mark.parametrize(
    ("flags", "expected"),
    [("1,1,1,1", BITS), ("1,0,1,1", SOUTH), ("1,,,1", BITS), ("1,0,0,1", BITS), (",,1,1", SOUTH)],
)
def test_final_on_some_lines(tmp_path, flags, expected):
    text = "race,party,n,f|North,D,9,{}|North,R,1,{}|South,D,1,{}|South,R,2,{}|"
    read = LONG.replace("votes: n", "votes: n, final: f")
    holds(trial(tmp_path, text.format(*flags.split(",")), read=read), expected)


@pytest.mark.parametrize(("oak", "expected"), [("no", SOUTH), ("", SOUTH), ("yes", BITS)])
def test_a_race_is_final_when_every_county_is(tmp_path, oak, expected):
    text = f"race,by,d,r,f|North,A,900,100,yes|North,B,0,0,{oak}|South,C,1,2,yes|"
    read = "columns: {race: race, final: f}, votes: {D: d, R: r}, add_up: true"
    holds(trial(tmp_path, text, read=read), expected)


@pytest.mark.parametrize(
    "rows",
    [
        "North,50.5,49.125|South,40.5,59.375",
        "North,51,48.875|South,40,59.375",
        'North,"1,200",987|South,87,"1,100"',
        "North,1.200,987|South,87,1.100",
    ],
)
def test_all_columns_of_votes_share_a_decimal_mark(tmp_path, rows):
    holds(trial(tmp_path, f"race,d,r|{rows}|", read=WIDE), BITS)


def test_a_total_of_all_races_is_no_race(tmp_path):
    text = "race,d,r|Hele landet,1900,2100|North,900,100|South,1000,2000|"
    holds(trial(tmp_path, text, read=WIDE), "'Hele landet' are the total of the other races")
    text = "race,d,r|North,900,100|South,1000,2000|Summe,1900,2100|"
    holds(trial(tmp_path, text, read=WIDE), BITS)


def test_a_last_race_may_be_called_sum(tmp_path):
    holds(trial(tmp_path, "race,winner|North,D|Sum,R|", "race,p|North,.8|Sum,.3|"), BITS)


@pytest.mark.parametrize("end", ["", "|"])
def test_a_file_that_stops_inside_a_line(tmp_path, end):
    text = f"race,party,n,by|North,D,5,x|North,R,4,x|South,D,412,x|South,R,59{end}"
    holds(trial(tmp_path, text, read=LONG), "r.csv, line 5: this row has 3 cells")


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("race,mean,p,se|North,52,.8,.02|South,.3,.03|", "line 3: this row has 3 cells"),
        ("race,mean,p,se,note|North,52,.8,.02,|South,.3,.03,|", "line 3: this row has 4 cells"),
        ("race,p,note|North,.8,leans|South,.3|", BITS),
        ("race,p,note|North,.8,|South,.3", BITS),
        ("race,p,|North,.8|South,.3|", BITS),
        ('race,p,note|North,.8,"a, b"|South,.3|', BITS),
    ],
)
def test_a_short_row_is_a_fault_only_if_a_cell_may_have_moved(tmp_path, text, expected):
    holds(trial(tmp_path, forecasts=text), expected)


@pytest.mark.parametrize(
    ("rows", "expected"),
    [
        ("x,1,30,48|North,x,,53,49", "line 3: this row names no round"),
        ("x,1,40,10|North,y,1,1,10|North,y,2,5,20", "line 2: this row is of a place that the last"),
        ("x,1,10,40|North,x,2,50,20", BITS),
    ],
)
def test_rows_that_the_last_round_would_lose(tmp_path, rows, expected):
    read = "columns: {race: race, round: tura}, votes: {D: d, R: r}, add_up: [kreis]"
    holds(trial(tmp_path, f"race,kreis,tura,d,r|North,{rows}|South,x,,1,2|", read=read), expected)


@pytest.mark.parametrize(
    ("text", "columns", "expected"),
    [
        ("final|North,40,30,false|South,10,30,true", "", "columns: {final: final}"),
        ("f|North,40,30,0/0|South,10,30,5/5", ", final: f", SOUTH),
        ("all|North,30,20,100|South,10,30,40", ", total: all", "50 votes in the total of 'North'"),
        ("year,reporting,of|North,9000,8000,2026,7,7|South,8000,9000,2026,9,9", "", BITS),
    ],
)
def test_other_signs_of_a_count_that_is_not_whole(tmp_path, text, columns, expected):
    read = f"columns: {{race: race{columns}}}, votes: {{D: d, R: r}}"
    holds(trial(tmp_path, f"race,d,r,{text}|", read=read), expected)
