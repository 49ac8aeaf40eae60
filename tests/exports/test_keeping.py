"""An export destroys nothing but an export."""

import os
from pathlib import Path

import pytest

from cli.exports import saving
from eventsrc import Unusable
from tests.log.files import begin

SUFFIXES = pytest.mark.parametrize("suffix", ["html", "md", "png", "gif", "csv", "jsonl"])


@pytest.fixture(autouse=True)
def _duel(dbu):
    begin(Path("fight.dbu")).close()
    dbu("damage Okra 5")


def others():
    return {it.name: it.read_bytes() for it in Path().iterdir() if it.stem not in ("fight", "out")}


def unseal(name):
    """As the first release left its exports, and as a coarse disk does."""
    os.utime(name, (1_700_000_000, 1_700_000_000))


@SUFFIXES
def test_somebodys_file_is_kept_and_named_and_never_over_an_earlier_one(dbu, suffix):
    for text, kept in (("first", f"out.kept.{suffix}"), ("second", f"out.kept-2.{suffix}")):
        Path(f"out.{suffix}").write_text(text)
        ran = dbu(f"export out.{suffix}")
        assert (ran.status, f"kept as {kept}." in ran.out) == (0, True)
        assert Path(f"out.{suffix}").stat().st_size > 100
    assert others() == {f"out.kept.{suffix}": b"first", f"out.kept-2.{suffix}": b"second"}


@pytest.mark.parametrize(("text", "flag"), [("mine", "--overwrite"), ("", "")])
def test_no_copy_is_kept_with_overwrite_or_of_an_empty_file(dbu, text, flag):
    Path("out.csv").write_text(text)
    assert dbu(f"export out.csv {flag}").status == 0
    assert others() == {}


@SUFFIXES
def test_our_own_export_is_replaced_even_by_another_fights(dbu, suffix):
    dbu(f"export out.{suffix}")
    before = Path(f"out.{suffix}").read_bytes()
    Path("fight.dbu").unlink()
    dbu("new fight.dbu")
    assert dbu(f"export out.{suffix}").status == 0
    assert (others(), Path(f"out.{suffix}").read_bytes() != before) == ({}, True)


@SUFFIXES
def test_an_export_without_a_seal_is_known_by_making_it_again(dbu, suffix):
    dbu(f"export out.{suffix} --arc")
    unseal(f"out.{suffix}")
    dbu("damage Daikon 7")
    assert dbu(f"export out.{suffix}").status == 0
    assert others() == {}


@SUFFIXES
@pytest.mark.parametrize("edit", [lambda it: it + b"\n", lambda it: it.replace(b"k", b"c")])
def test_an_export_that_was_edited_is_the_users_work(dbu, suffix, edit):
    dbu(f"export out.{suffix}")
    out = Path(f"out.{suffix}")
    was, edited = out.stat(), edit(out.read_bytes())
    out.write_bytes(edited)
    os.utime(out, ns=(was.st_atime_ns, was.st_mtime_ns))
    dbu(f"export {out}")
    assert others() == {f"out.kept.{suffix}": edited}


def test_a_replay_whose_story_was_reworded_is_kept(dbu):
    dbu("export out.html")
    edited = Path("out.html").read_bytes().replace(b"Okra", b"Leek")
    Path("out.html").write_bytes(edited)
    dbu("export out.html")
    assert others() == {"out.kept.html": edited}


def test_the_demos_replay_is_our_own(dbu):
    dbu("demo show.dbu")
    assert "kept" not in dbu("-f fight.dbu export show.html").out


def test_an_export_that_was_made_read_only_is_kept(dbu):
    dbu("export out.md")
    Path("out.md").chmod(0o444)
    dbu("export out.md")
    assert list(others()) == ["out.kept.md"]


@pytest.mark.skipif(os.name == "nt", reason="On Windows, making a link takes a privilege.")
@pytest.mark.parametrize("target", ["roster", "nowhere"])
def test_a_link_is_kept_and_what_it_leads_to_is_untouched(dbu, target):
    Path("roster").write_text("mine")
    Path("out.csv").symlink_to(target)
    assert dbu("export out.csv").status == 0
    assert (Path("out.kept.csv").readlink(), Path("roster").read_text()) == (Path(target), "mine")


def test_a_folder_is_refused(dbu):
    Path("out.csv").mkdir()
    assert dbu("export out.csv --overwrite").status == 2
    assert Path("out.csv").is_dir()


def test_an_export_that_fails_half_way_moves_nothing():
    def content():
        yield b"half"
        raise OSError(28, "No space left on device")

    Path("out.csv").write_text("mine")
    with pytest.raises(Unusable, match="No space"):
        saving.write(Path("out.csv"), content(), lambda *_: False)
    assert (Path("out.csv").read_text(), others()) == ("mine", {})


def test_what_was_set_aside_is_put_back_if_the_export_cannot_take_its_place():
    def lose_the_draft(_, draft):
        draft.unlink()
        return False

    Path("out.csv").write_text("mine")
    with pytest.raises(Unusable, match="Cannot write"):
        saving.write(Path("out.csv"), [b"new"], lose_the_draft)
    assert (Path("out.csv").read_text(), others()) == ("mine", {})
