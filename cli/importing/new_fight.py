"""A new fight or campaign from an example, or from the files that were dropped on a page."""

import os
import re
from collections.abc import Callable, Iterable, Iterator, Mapping
from contextlib import contextmanager
from functools import partial
from itertools import chain, count
from pathlib import Path
from tempfile import TemporaryDirectory

from attrs import evolve

from cli import examples
from cli.importing import any_file, formats, portraits, text_files
from cli.importing.report import plain_lines
from cli.importing.retries import NO_OPTIONS, OptionNeeded, Options
from cli.table.campaign.service import Campaign
from cli.text import join_words
from eventsrc import scenario
from eventsrc.commands import Configure, Create
from eventsrc.encounter import Encounter
from eventsrc.errors import DbuError, Malformed
from eventsrc.fields.field import about
from eventsrc.worded import Worded, plainly
from projections.battlefield import fold


class SizeNeeded(Malformed):
    """A plain picture was dropped as a map, and the page should ask for its size."""


# Writes a file with this first entry, and the line that the log shows for it.
_Make = Callable[[Path, Create, str], object]


def begin(
    folder: Path,
    author: str | None,
    example: str,
    dropped: Mapping[str, bytes],
    size: str = "",
    options: Options = NO_OPTIONS,
) -> tuple[Path, list[str]]:
    """Return the new file and the imports' reports. If an import fails, no file is left.

    `size` is that of a picture which is to be the map, like 30x20.
    """

    def make(path: Path, create: Create, line: str) -> None:
        Encounter.create(path, fold, create, author=author, line=line).close()

    with _sources(dropped, size) as (sources, unused):
        path, lines = _begin(folder, author, make, "", example, sources, size, options)
    return path, lines + unused


def begin_in(
    campaign: Campaign,
    example: str,
    dropped: Mapping[str, bytes],
    size: str,
    options: Options = NO_OPTIONS,
    *,
    title: str,
    without: Iterable[str],
) -> tuple[str, list[str]]:
    """Prepare a fight of the campaign, and return its id. If an import fails, it is not listed."""
    log = campaign.log

    def make(path: Path, create: Create, line: str) -> None:
        campaign.new_fight(path, create, without, line=line)

    with _sources(dropped, size) as (sources, unused), log.transaction():
        path, lines = _begin(
            log.path.parent, log.author, make, title, example, sources, size, options
        )
    return campaign.fight(path.name).id, lines + unused


def begin_campaign(
    folder: Path,
    author: str | None,
    title: str,
    party: Mapping[str, bytes] | Path,
    options: Options = NO_OPTIONS,
) -> tuple[Path, list[str]]:
    """Begin from dropped files, if any, or from a fight's file."""

    def make(path: Path, first: Create | Path, line: str) -> None:
        Campaign.begin(path, first, author=author, line=f"{line} --campaign").close()

    if isinstance(party, Path):  # Beside the fight, so that the folder can be copied.
        path = unused_path(party.parent, _stem(title) or f"{party.stem}-campaign")
        make(path, party, join_words(["new", path.name, party.name]))
        if title:
            with Encounter.open(path, fold, author=author) as log:
                log.execute(Configure("title", title), line=join_words(["option", "title", title]))
        return path, []
    with _sources(party, None) as (sources, unused):
        title = title or ("" if sources else "Campaign")
        path, lines = _begin(folder, author, make, title, "", sources, "", options)
    return path, lines + unused


def campaign_from_roster(
    path: Path, roster: str, author: str | None, seed: str | None
) -> list[str]:
    """Return the import's report. If it fails, no file is left."""
    line = join_words(["new", path.name, "--campaign"])
    campaign = Campaign.begin(path, scenario.blank(), seed=seed, author=author, line=line)
    try:
        with campaign:
            return _import(campaign.log, [Path(roster)], "", NO_OPTIONS)
    except BaseException:
        path.unlink()
        raise


def add_to(
    log: Encounter, dropped: Mapping[str, bytes], size: str = "", options: Options = NO_OPTIONS
) -> list[str]:
    """Import every file, each as one step, or none. A campaign takes no picture for a map."""
    as_map = None if log.is_campaign else size
    with _sources(dropped, as_map) as (sources, unused), log.transaction():
        return _import(log, sources, size, options) + unused


@contextmanager
def _sources(
    dropped: Mapping[str, bytes], size: str | None
) -> Iterator[tuple[list[Path], list[str]]]:
    """List the files to import, in order, and a line about each that is skipped.

    With no `size`, no picture is used as a map.
    """
    with TemporaryDirectory() as scratch:
        saved = [_saved(Path(scratch), name, data) for name, data in dropped.items()]
        try:
            sources, unused = _to_import(saved, size)
            yield sorted(sources, key=_import_order), [f"Not used: {it.name}." for it in unused]
        except DbuError as error:
            both = error.reason, plainly(error.reason)
            reason = Worded(*(it.replace(scratch + os.sep, "") for it in both))
            raise error.reworded(reason) from None


def _to_import(saved: list[Path], size: str | None) -> tuple[list[Path], list[Path]]:
    """Return what to import and what to leave. One picture that is no portrait is the map."""
    sources = [it for it in saved if formats.ending(it) not in formats.PICTURES]
    spare = [it for it in saved if it not in sources]
    if spare:
        faces = _portrait_names(sources)
        spare = [it for it in spare if it.name.casefold() not in faces]
    if size is None:
        return sources, spare
    if len(spare) > 1 and not sources:
        raise Malformed("Drop one picture for a map, or portraits with the file that names them.")
    if len(spare) != 1 or any(formats.ending(it) in formats.MAPS for it in sources):
        return sources, spare
    if not size:
        raise SizeNeeded(f"How many Squares does the map {spare[0].name} cover?")
    return [*spare, *sources], []


def _portrait_names(sources: list[Path]) -> set[str]:
    found = set()

    def note(named: str) -> bytes:
        found.add(Path(named).name.casefold())
        return b""

    for source in sources:
        if formats.ending(source) == formats.PARTY:
            text = text_files.read_text(str(source))
            with about(source.name):
                scenario.read(text, note)
    return found


def _begin(
    folder: Path,
    author: str | None,
    make: _Make,
    title: str,
    example: str,
    sources: list[Path],
    size: str,
    options: Options,
) -> tuple[Path, list[str]]:
    stem = _stem(title) or example or (sources[0].stem if sources else "fight")
    if example:
        create, arguments = scenario.read(examples.text(example)), ["--example", example]
    elif sources and formats.ending(sources[0]) == formats.PARTY:
        create, arguments = _scenario(sources[0]), [sources.pop(0).name]
    else:
        create, arguments = scenario.blank(), []
        title = title or (stem if sources else "")
    if title:
        create = evolve(create, settings=evolve(create.settings, title=title))
    path = unused_path(folder, stem)
    make(path, create, join_words(["new", path.name, *arguments]))
    try:
        with Encounter.open(path, fold, author=author) as fight:
            return path, _import(fight, sources, size, options)
    except BaseException:
        path.unlink()
        raise


def _import(log: Encounter, sources: list[Path], size: str, options: Options) -> list[str]:
    lines = list[str]()
    for source in sources:
        given = dict(options.get(source.name, {}))
        if formats.ending(source) in formats.PICTURES:
            given = {"size": size}
        try:
            command, report = any_file.read(str(source), log.state_at(), **given)
        except OptionNeeded as needed:
            needed.file = source.name
            raise
        step = log.execute(command, line=join_words(["import", source.name, *_flags(given)]))
        lines += [*plain_lines(report), *map(plainly, step.warnings)]
    return lines


def _flags(given: Mapping[str, object]) -> Iterator[str]:
    for name, value in given.items():
        yield f"--{name.replace('_', '-')}"
        if value is not True:
            yield str(value)


def _stem(title: str) -> str:
    return "-".join(re.findall(r"\w+", title.lower()))[:50]


def _scenario(source: Path) -> Create:
    text = text_files.read_text(str(source))
    with about(source.name):
        return scenario.read(text, partial(portraits.beside, str(source)))


def _import_order(source: Path) -> int:
    """Maps are imported first, so that characters are placed on the finished map."""
    suffix = formats.ending(source)
    return 0 if suffix in formats.MAPS + formats.PICTURES else 1 if suffix == formats.PARTY else 2


def _saved(folder: Path, name: str, data: bytes) -> Path:
    """Save an upload. Its name comes from a browser, so path separators are removed."""
    if formats.ending(name) != Path(name).suffix.lower():
        name = Path(name).stem  # Drop Notepad's .txt.
    parts = Path(name).stem, Path(name).suffix
    stem, suffix = (re.sub(r"[^\w ()'-]+", " ", part).strip() for part in parts)
    if suffix.lower() == "dbu":
        raise Malformed(f"{name[:80]} is a fight already. Put it in this folder, and reload.")
    path = unused_path(folder, stem[:60] or "fight", f".{suffix[:10] or 'txt'}")
    path.write_bytes(data)
    return path


def unused_path(folder: Path, stem: str, suffix: str = ".dbu") -> Path:
    stems = chain([stem], (f"{stem}-{number}" for number in count(2)))
    return next(path for it in stems if not os.path.lexists(path := folder / f"{it}{suffix}"))
