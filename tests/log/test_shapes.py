"""What a release has stored is read in the same way for ever."""

import shutil

import pytest

from eventsrc import Encounter
from eventsrc.corrections import REVISION
from eventsrc.log.database import FORMAT_VERSION
from projections import fold
from tests.log.files import format_of
from tests.log.later import RELEASE_1
from tests.log.shapes import broken, recorded, shapes, still_reads

RELEASES = pytest.mark.parametrize(
    "release", sorted(RELEASE_1.parent.glob("release-*")), ids=lambda folder: folder.name
)


@RELEASES
def test_every_released_row_keeps_its_meaning(release):
    assert broken(release) == [], "See 'How it may change' in docs/file-format.md."


@RELEASES
def test_whatever_a_release_could_not_read_comes_with_a_higher_format(release, tmp_path):
    theirs = shutil.copy(release / "demo.dbu", tmp_path)
    with Encounter.open(theirs, fold) as fight:
        alike = (recorded(release), fight.step().revision) == (shapes(), REVISION)
    assert alike or format_of(theirs) < FORMAT_VERSION, "Raise FORMAT_VERSION."


WHO, AMOUNT, BY = ["who", "str"], ["amount", ["between", "int", 0, 9], 0], ["by", "str", ""]


@pytest.mark.parametrize(
    ("versions", "fine"),
    [
        ([[WHO, AMOUNT, BY]], True),
        ([[WHO, ["amount", ["between", "int", 0, 99], 0]]], True),
        ([[["who", "str", ""], AMOUNT]], True),
        ([[WHO, AMOUNT], [BY]], True),
        ([[WHO], [WHO, AMOUNT]], False),
        ([[WHO, AMOUNT, ["by", "str"]]], False),
        ([[WHO, ["amount", ["between", "int", 1, 9], 0]]], False),
        ([[WHO, ["amount", ["between", "int", 0, 9], 1]]], False),
        ([[WHO, ["amount", ["between", "int", 0, 9]]]], False),
        ([[["target", "str"], AMOUNT]], False),
        ([[AMOUNT, WHO]], False),
        ([[WHO]], False),
    ],
)
def test_what_counts_as_a_change(versions, fine):
    assert still_reads(["record", [WHO, AMOUNT]], ["record", *versions]) is fine


def test_a_released_version_or_tag_may_not_be_dropped():
    assert not still_reads(["record", [WHO], [BY]], ["record", [WHO]])
    assert not still_reads(["record", [WHO]], None)
