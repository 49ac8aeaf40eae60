"""The viewer with the whole fight inside it."""

import json
import re
from collections.abc import Collection, Iterable, Iterator
from hashlib import sha256
from tempfile import TemporaryFile

from cli.exports import Export, Order
from cli.web.page import wire
from cli.web.page.document import page
from cli.web.page.summary import Chat, Highlights
from eventsrc.log.entries import Step
from projections.frames.camera import Camera
from projections.history.versions import aliases

_FILM, _END = b'<script type="application/x-ndjson" id="film">', b"</script>\n"
_SUMMARIES = re.compile(rb'(<script type="application/json" id="summaries">[^<]*</script>\n)?')
# SHA-256 of all that comes before the film, in the replays of the release that sealed none.
_FIRST_VIEWER = "ad1e09a25abdf4dc3a72821f1811027ce1401f7284cb77699e680ddfaf14741e"


def export(order: Order) -> Export:
    return Export(map(str.encode, _page(order)), then="open {} in a browser")


def _page(order: Order) -> Iterator[str]:
    """A recap is the players' story, which the ARC's copy does not hold."""
    summaries: dict[str, Highlights | Chat] = {"highlights": Highlights()}
    summaries |= {} if order.arc else {"recap": Chat()}
    yield from page(wire.settings(arc=order.arc, live=False), _film(order, summaries.values()))
    told = wire.text({name: it.told() for name, it in summaries.items()})
    yield f'<script type="application/json" id="summaries">{told}</script>\n'


def recognises(content: bytes, order: Order) -> bool:
    """The viewer is one of ours to the byte, and the film tells what the fight does."""
    viewer, _, film = content.partition(_FILM)
    today = "".join(page(wire.settings(arc=False, live=False))).encode().partition(_FILM)[0]
    if viewer != today and sha256(viewer).hexdigest() != _FIRST_VIEWER:
        return False
    try:
        film, _, rest = film.partition(_END)
        if not _SUMMARIES.fullmatch(rest):
            return False
        lines = film.decode().split("\n")
        settings, update, *frames = read = list(map(json.loads, lines))
        if list(map(wire.text, read)) != lines or not 0 < update["head"] <= order.fight.count:
            return False
        told, earlier = (
            _told([update, *frames]),
            Order(order.fight, update["head"], settings["arc"]),
        )
    except (ValueError, LookupError, TypeError):
        return False
    return told <= _told(map(json.loads, _film(earlier)))


def _told(film: Iterable[wire.Json]) -> set[tuple[int, str]]:
    """Only its words, since the rest of a film changes with the viewer."""
    update, *frames = film
    notes = {(note["entry"], note["text"]) for note in update["notes"]}
    return notes | {(it["entry"], beat.get("text", "")) for it in frames for beat in it["beats"]}


def _film(order: Order, summaries: Collection[Highlights | Chat] = ()) -> Iterator[str]:
    """Its first line names the aliases. The frames wait on disk, so that the log is read once."""
    fight, camera, known = order.fight, Camera(order.secrets), list[tuple[int, int]]()
    in_play = set(fight.ancestry(order.entry))
    with TemporaryFile("w+", encoding="utf-8", newline="\n") as frames:
        for entry in order.counted(fight.entries()):
            known += aliases([entry])
            if isinstance(entry, Step) and (order.arc or entry.number in in_play):
                frame = camera.shoot(fight, entry)
                for summary in summaries if entry.number in in_play else ():
                    summary.see(frame)
                frames.write(f"{wire.text(wire.frame(frame))}\n")
        update = wire.update(order.entry, order.notes(), known)
        yield wire.text(update | ({"latest": fight.head} if order.arc else {}))
        frames.seek(0)
        yield from (line[:-1] for line in frames)
