"""A fight opens wherever it is kept."""

from pathlib import PurePosixPath, PureWindowsPath

import pytest

from eventsrc.log.database import uri
from tests.log.files import begin


@pytest.mark.parametrize(
    ("path", "named"),
    [
        (PureWindowsPath(r"\\server\games\f.dbu"), "//server/games/f.dbu"),
        (PureWindowsPath(r"\\nas\our games\#1.dbu"), "//nas/our%20games/%231.dbu"),
        (PureWindowsPath(r"C:\Users\Zoë\f.dbu"), "/C:/Users/Zo%C3%AB/f.dbu"),
        (PurePosixPath("/games/100%?.dbu"), "/games/100%25%3F.dbu"),
    ],
)
def test_sqlite_is_given_the_whole_path_and_no_authority(path, named):
    assert uri(path) == f"file://{named}?mode=rw"


def test_a_name_may_hold_what_means_something_in_a_uri(tmp_path):
    with begin(tmp_path / "Zoë #1 %41&mode=ro.dbu") as fight:
        assert fight.remark("note", 1, "Here.").number == 2
    assert [it.name for it in tmp_path.iterdir()] == ["Zoë #1 %41&mode=ro.dbu"]
