"""Where a Deflect goes, when there is no Square between the attacker and the Ally."""

import pytest

HIT = "--roll Daikon.strike=9 --roll Okra.dodge=2"
WON = "--roll Endive.might=9 --roll Daikon.might=2"


def stand(table, endive):
    table.given(
        "add Okra D4 --team heroes",
        f"add Endive {endive} --team heroes --speed 6",
        "add Daikon D5 --team foes",
    )


@pytest.mark.parametrize("at", ["C3", "D3", "E4", "E5"])
def test_one_who_is_already_beside_the_ally_stays(table, at):
    stand(table, at)
    table.when(f"attack Daikon Okra --answer Endive=deflect {HIT} {WON}")
    assert table["Endive"].at == at
    assert table["Endive"].ki < table["Okra"].ki


def test_one_who_comes_from_afar_stands_beside_the_attacker_too(table):
    stand(table, "G2")
    table.when(f"attack Daikon Okra --answer Endive=deflect {HIT} {WON}")
    assert table["Endive"].at == "E4"
