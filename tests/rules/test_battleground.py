"""Battle Grounds: the d10 tables of Battle Terrain and Battle Weather."""

import pytest

from eventsrc.model.squares import Square
from eventsrc.rules.tables.weathers import WEATHERS


def lay(table, face):
    table.when(f"battleground --terrain 1 --weather 0 --roll arc.terrain={face}")


def grounds(table):
    state = table.state
    return [state.zone_at("ground", square).hardness for square in state.bounds.squares()]


@pytest.mark.parametrize(
    ("face", "kind", "hardness", "numbers"),
    [
        (face, *row)
        for faces, *row in [
            ((3, 4), "Rock", 2, {3}),
            ((5, 6), "Tree", 1, {3, 4, 5}),
            ((7, 8), "Building", 2, {2, 3, 4, 5}),
        ]
        for face in faces
    ],
)
def test_rocks_trees_and_buildings_are_features(table, face, kind, hardness, numbers):
    lay(table, face)
    wholes = {name.partition("/")[0] for name in table.features}
    assert len(wholes) in numbers
    assert all(name.startswith(kind) for name in wholes)
    assert {feature.hardness for feature in table.features.values()} == {hardness}


@pytest.mark.parametrize(("face", "hardness"), [(1, {0, 2}), (2, {0, 2}), (9, {1}), (10, {1})])
def test_water_covers_part_of_the_ground_and_coarse_all_of_it(table, face, hardness):
    table.given("ground stone")
    lay(table, face)
    assert (set(grounds(table)), table.features) == (hardness, {})


@pytest.mark.parametrize(
    ("face", "family"),
    [(n + 1, ["fog", "winds", "rain", "cold", "hot"][n // 2]) for n in range(10)],
)
def test_the_weather_table(table, face, family):
    table.when(f"battleground --terrain 0 --roll arc.weather={face}")
    [zone] = table.state.weather_at(Square(1, 1))
    assert WEATHERS[zone.name].family == family


def test_the_same_seed_lays_the_same_map(dbu):
    maps = []
    for name, seed in [("a", "one"), ("b", "one"), ("c", "two")]:
        dbu(f"new {name}.dbu --seed {seed}")
        assert dbu(f"-f {name}.dbu battleground --terrain 5 --weather 2").status == 0
        maps.append(dbu(f"-f {name}.dbu state --json").out)
    assert maps[0] == maps[1] != maps[2]


def test_a_crowded_map_walls_nobody_in(table):
    table.given("add Okra C4 --speed 100", "battleground --terrain 10 --weather 0")
    built = [square for feature in table.features.values() for square in feature.squares]
    assert len(built) == len(set(built)) > 20
    for corner in ("A1", "T14", "T1", "A14"):
        table.when(f"move Okra {corner}")
        assert table["Okra"].at == corner


def test_a_map_with_no_room_says_so(table):
    table.scenario("size = [2, 2]")
    assert "no room" in table.when("battleground --terrain 1 --roll arc.terrain=3")
    assert table.features == {}


def test_without_a_grid_the_features_have_no_squares(table):
    table.scenario("grid = false")
    lay(table, 3)
    assert {name: f.squares for name, f in table.features.items()} == dict.fromkeys(
        ["Rock1", "Rock2", "Rock3"], ()
    )


@pytest.mark.parametrize(("flag", "environment"), [("", "standard"), ("--deep", "underwater")])
def test_deep_water_is_underwater_and_the_shore_is_not(table, flag, environment):
    table.scenario("size = [20, 14]")
    table.when(f"battleground --terrain 1 --weather 0 --roll arc.terrain=1 {flag}")
    state = table.state
    found = {
        (state.zone_at("ground", square).name == "water", state.zone_at("environment", square).name)
        for square in state.bounds.squares()
    }
    assert found == {(True, environment), (False, "standard")}
