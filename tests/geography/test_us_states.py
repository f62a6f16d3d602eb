import pytest

from ballotscore.geography.us_states import NAMES, find_area

SPELLINGS = {
    "AZ": ["Arizona", "ARIZONA", "az", "04", "4", "4.0", "US-AZ", "Arizona-statewide"],
    "DC": ["District of Columbia", "Washington DC", "Washington, D.C.", "D.C.", "11"],
    "WA": ["Washington"],
    "WV": ["West Virginia", "westvirginia"],
    "ME": ["Maine", "Maine (at-large)", "ME-AL", "ME-0"],
    "ME-1": ["ME1", "ME-01", "Maine CD-1", "Maine 1st CD", "Maine’s 1st congressional district"],
    "CA-12": ["CA12", "California 12th", "California District 12", "0612", "612", "06-12"],
    "AL-2": ["AL-02", "1-2", "01-02", "0102"],
    "AK-1": ["AK-AL", "AK-00", "AK-1", "Alaska At-Large", "0200"],
    "MT-1": ["MT-AL", "MT-01"],
    "DC-1": ["DC-AL", "1198"],
    "TX": ["TX-0", "Texas at large"],
    "MS-S2": ["MS-S2", "Mississippi-S2"],
    "GA-SPECIAL": ["Georgia (special)", "GA-Special", "Georgia special"],
    "AZ-1-1": ["AZ-1-1"],
}


@pytest.mark.parametrize("code", SPELLINGS)
def test_spellings(code):
    assert {find_area(text).code for text in [code, *SPELLINGS[code]]} == {code}


@pytest.mark.parametrize("text", ["", "US", "Arizna", "La Paz", "Virginia Beach", "3", "06037"])
def test_nothing_else_is_a_place(text):
    assert find_area(text) is None


def test_every_name_and_seat_is_its_own_place():
    for code, name in NAMES.items():
        assert find_area(name) == find_area(code) == (code, name, name, code, None, False)
        assert [find_area(f"{name} {n}").code for n in (2, 53)] == [f"{code}-2", f"{code}-53"]


def test_names_for_readers():
    assert [find_area(text).name for text in ("NE2", "WY-1")] == ["Nebraska 2", "Wyoming at-large"]
