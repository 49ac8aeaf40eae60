import io
import json
import zipfile
from pathlib import Path

import openpyxl
import pytest

CLEAN = "Name,Life,Tier,DV,Square\nOkra,120,2,5,C4\nÉndive,90,1,3,D4\n"


@pytest.fixture
def bring(dbu):
    """Import a file into a new fight. Gives what was printed, and the characters."""

    def run(content, name="party.csv", options=""):
        Path("fight.dbu").unlink(missing_ok=True)
        Path(name).write_bytes(content.encode() if isinstance(content, str) else content)
        dbu("new fight.dbu")
        ran = dbu(f"import {name} {options}")
        return ran, json.loads(dbu("state --json").out)["characters"]

    return run


def workbook(**sheets):
    book = openpyxl.Workbook()
    book.remove(book.active)
    for title, rows in sheets.items():
        sheet = book.create_sheet(title)
        for row in rows:
            sheet.append(row)
    book.save(saved := io.BytesIO())
    return saved.getvalue()


def test_totals_are_read_and_the_rest_is_said_to_be_defaulted(bring):
    ran, party = bring(CLEAN, options="--team heroes")
    okra = party["Okra"]
    assert (okra["life"], okra["tier"], okra["at"], okra["team"]) == (120, 2, "C4", "heroes")
    assert okra["sheet"]["defense"] == 5
    assert "defaulted  Max Ki 50, Capacity 20, Speed 4" in ran.out


@pytest.mark.parametrize(
    "saved",
    [
        "\ufeff" + CLEAN,
        CLEAN.replace("\n", "\r\n"),
        CLEAN.replace(",", ";"),
        CLEAN.replace(",", "\t"),
        CLEAN.replace(",", " , "),
        "Our party, season 2\n\n" + CLEAN.replace("\n", "\n,,,,\n"),
        CLEAN.replace("Name,Life,Tier,DV,Square", "CHARACTER,hp,Tier of Power,Defense Value,at"),
        CLEAN.replace("120", "120.0").replace("C4", "c4"),
        CLEAN + "Total,210,,,\n",
    ],
)
def test_a_sheet_as_people_save_it_is_the_clean_one(bring, saved):
    assert bring(saved)[1] == bring(CLEAN)[1] != {}


def test_a_workbook_is_the_same_as_its_csv(bring):
    rows = [["Party"], [], *(line.split(",") for line in CLEAN.splitlines())]
    rows[3][1] = 120.0
    assert bring(workbook(Notes=[["x"]], Party=rows), "party.xlsx")[1] == bring(CLEAN)[1]


def test_two_sheets_need_a_choice(bring):
    book = workbook(Heroes=[["Name"], ["Okra"]], Foes=[["Name"], ["Daikon"]])
    assert "--sheet" in bring(book, "p.xlsx")[0].err
    assert list(bring(book, "p.xlsx", "--sheet foes")[1]) == ["Daikon"]


def test_power_level_and_scores_give_the_rest(bring):
    ran, party = bring("Name,PL,Race,AG,FO,TE,IN,Soak\nOkra,5,Saiyan,6,7,4,3,9\n")
    sheet = party["Okra"]["sheet"]
    wanted = {"tier": 2, "max_life": 60 + 48 + 5 * (3 + 8), "max_ki": 98, "capacity": 36}
    wanted |= {"speed": 5, "boosted_speed": 8, "haste": 3, "defense": 6, "awareness": 3}
    wanted |= {"might": 7, "wound": 7, "soak": 9}
    assert {name: sheet[name] for name in wanted} == wanted
    assert "derived    Base Tier 2, Max Life 163" in ran.out


def test_life_without_a_race_says_what_it_lacks(bring):
    assert "Life lacks the racial modifier for Okra" in bring("Name,PL\nOkra,3\n")[0].out


@pytest.mark.parametrize(
    ("content", "name", "said"),
    [
        (CLEAN.replace("90", "lots"), "p.csv", "Line 3: Life must be"),
        (CLEAN.replace("90", "1.000"), "p.csv", "Line 3: Life must be"),
        (CLEAN.replace("90", "#REF!"), "p.csv", "Mend its formula"),
        (CLEAN.replace("Éndive", "okra"), "p.csv", "is on line 2 too"),
        (CLEAN.replace("D4", "C4"), "p.csv", "C4 is occupied"),
        (CLEAN.replace("Tier", "HP"), "p.csv", "Life and HP mean the same"),
        (CLEAN.replace("Okra", '"Okra'), "p.csv", "Line 2"),
        (CLEAN.encode("cp1252"), "p.csv", "not UTF-8"),
        ("Name,Strike\nOkra,1d10+7\n", "p.csv", "flat bonus alone"),
        ("a,b\n1,2\n", "p.csv", "No row has a column headed Name"),
        (CLEAN, "p.xlsx", "not an xlsx workbook"),
        (workbook(A=[["Name", "Life"], ["Okra", "=6*20"]]), "p.xlsx", "no saved value"),
    ],
    ids=range(12),
)
def test_a_fault_is_named_and_nothing_is_written(bring, content, name, said):
    ran, party = bring(content, name)
    assert said in ran.err
    assert party == {}


def test_a_workbook_that_unpacks_past_the_limit_is_refused(bring):
    with zipfile.ZipFile(packed := io.BytesIO(), "w", zipfile.ZIP_DEFLATED) as archive:
        archive.writestr("xl/sharedStrings.xml", bytes(11_000_000))
    assert "unpacks to more than" in bring(packed.getvalue(), "p.xlsx")[0].err


def test_headings_that_lean_on_their_neighbours(bring):
    header = "Name,Health,Max,Level,AG Mod,TE,TE Mod,Flight,Soar\n"
    ran, party = bring(header + "Okra,40,100,5,6,2,9,TRUE,x\nParty total,40,100,,,,,,\n")
    [okra] = party.values()
    assert (okra["life"], okra["max_life"], okra["tier"]) == (40, 100, 2)
    assert (okra["sheet"]["defense"], okra["sheet"]["tenacity"]) == (6, 2)
    assert okra["sheet"]["abilities"] == ["soar", "flight"]
    assert "3 (Party total)" in ran.out
    assert "no team" in ran.out


@pytest.mark.parametrize("suffix", [".ods", ".xls", ".numbers"])
def test_another_spreadsheet_format_is_refused_by_name(bring, suffix):
    said = bring(b"\xd0\xcf", f"party{suffix}")[0].err
    assert f"({suffix})" in said
    assert "save it as xlsx or CSV" in said
