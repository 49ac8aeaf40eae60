import pytest

from cli import examples
from eventsrc import Malformed, scenario

YARD = """
map = '''
# # # . T
# O . ~ ~
. . . . T
'''
[legend]
"#" = { name = "Wall", material = "brick", section_size = 3 }
"T" = { name = "Tree", material = "wood" }
"~" = { environment = "underwater" }
"O" = "okra"
[[character]]
name = "Okra"
"""


def test_symbols_become_features_zones_and_places(table):
    table.scenario(YARD)
    shapes = {name: " ".join(map(str, it.squares)) for name, it in table.features.items()}
    assert shapes == {"Wall/1": "A1 B1 C1", "Wall/2": "A2", "Tree1": "E1", "Tree2": "E3"}
    assert (table["Okra"].at, str(table.state.bounds)) == ("B2", "A1:E3")
    assert [str(block) for zone in table.state.zones for block in zone.area] == ["D2:E2"]


@pytest.mark.parametrize(
    "typed",
    [
        YARD.replace("# # # . T\n# O . ~ ~\n. . . . T", "###.T\n#O.~~\n....T"),
        YARD.replace("\n", "  \r\n"),
        YARD.replace("\n", "\n    "),
        YARD.replace('"T"', '"木"').replace(" T\n", " 木\n"),
    ],
)
def test_a_map_as_people_type_it_is_the_clean_one(typed):
    assert scenario.read(typed) == scenario.read(YARD)


@pytest.mark.parametrize(
    ("old", "new", "said"),
    [
        ("# O . ~ ~", "# O ? ~ ~", "Line 4, column 5: '?' on C2 is not in the legend"),
        ("# O . ~ ~", "# o . ~ ~", "Did you mean 'O'?"),
        ("# O . ~ ~", "# O . ~", "row 2 of the map has 4 Squares, and others have 5"),
        ('"okra"', '"Leek"', "Leek"),
        ("map =", "size = [9, 9]\nmap =", "Leave out size"),
    ],
)
def test_a_slip_names_its_place(old, new, said):
    with pytest.raises(Malformed) as raised:
        scenario.read(YARD.replace(old, new))
    assert said in str(raised.value)


@pytest.mark.parametrize(
    ("rows", "dark"),
    [
        (",,,. ,O,. ,,,.", True),
        ("O,,. ,,,. ....", True),
        (",,.. ,O.. ....", True),
        (".... ,O,, ....", True),
        (",,,. ,O#. ,#..", True),
        (",... ,O.. ,...", False),
        (",... ,O.. ,,,.", False),
    ],
    ids=["within", "map's corner", "its corner", "a strip", "by a wall", "beside", "in a bend"],
)
def test_a_character_leaves_no_hole_in_a_zone(table, rows, dark):
    drawing = rows.replace(" ", "\n")
    table.scenario(f"""map = '''\n{drawing}'''
        legend = {{ "," = {{ light = "dark" }}, "#" = {{ name = "W", hardness = 1 }}, O = "Okra" }}
        character = [{{ name = "Okra", hidden = true }}]""")
    light = table.state.zone_at("light", table.state.characters["Okra"].at)
    assert (light.name != "normal") == dark


@pytest.mark.parametrize("name", examples.all_names())
def test_each_example_plays_a_round(dbu, name):
    assert dbu(f"new fight.dbu --example {name} --seed x").status == 0
    assert "Round 2 begins" in dbu("run -", stdin="start\n" + "next\n" * 6).out
