"""Frames as the JSON that the viewer reads. What is empty is left out, to keep a replay small."""

import base64
import json
from collections.abc import Iterable
from types import ModuleType
from typing import Any

from attrs import asdict

from cli.web.page import palette, shapes
from eventsrc.model.rule import RULES, citation
from projections.frames.beats import Beat
from projections.frames.camera import Frame
from projections.frames.remarks import Note
from projections.frames.visibility import WITHHELD
from projections.history.disputes import VERDICTS

Json = dict[str, Any]


def text(value: object) -> str:
    """With no `<`, so that no name can close the script element that holds it."""
    return json.dumps(value, ensure_ascii=False, separators=(",", ":")).replace("<", "\\u003c")


def settings(*, arc: bool, live: bool, seat: str = "") -> Json:
    return {
        "arc": arc,
        "live": live,
        **_filled(seat=seat),
        "citations": {rule: citation(rule) for rule in RULES},
        "verdicts": {verdict: words for verdict, words in VERDICTS.items() if verdict},
        "palette": _constants(palette),
        "shapes": _constants(shapes),
    }


def update(
    head: int,
    notes: Iterable[Note],
    aliases: Iterable[tuple[int, int]],
    frames: Iterable[Frame] = (),
) -> Json:
    found = {"head": head, "notes": list(map(asdict, notes)), "aliases": list(aliases)}
    return found | {"frames": list(map(frame, frames))}


def frame(shot: Frame) -> Json:
    changes: Json = {
        key: it | {"portrait": address(it["portrait"])} if it and "portrait" in it else it
        for key, it in shot.changes.items()
    }
    if picture := changes.get("picture"):
        changes["picture"] = {"area": picture["area"], "source": address(picture["jpeg"])}
    found: Json = {"entry": shot.entry, "parent": shot.parent}
    found |= {"beats": list(map(beat, shot.beats)), "changes": changes}
    if order := shot.order:
        overrides = "; ".join(order.overrides)
        found |= _filled(line=order.line, author=order.author, why=order.why, overrides=overrides)
    return found | _filled(answers=shot.answers, number=shot.number != shot.entry and shot.number)


def address(jpeg: bytes) -> str:
    return f"data:image/jpeg;base64,{base64.b64encode(jpeg).decode()}"


def beat(it: Beat) -> Json:
    found = _filled(text=it.text, tone=it.tone, rule=it.rule, working=it.working, marks=it.marks)
    # A Strike has a working only where it is not what was rolled.
    summed = it.tone == "harm" or (it.kind in ("Hit", "Missed") and it.working != WITHHELD)
    found |= _filled(minor=it.minor, cue=it.cue, summed=summed and bool(it.working))
    found |= _filled(arrives=it.kind in ("CharacterAdded", "FeatureAdded"))
    return found if it.cause is None else found | {"cause": it.cause}


def _constants(module: ModuleType) -> Json:
    return {name: it for name, it in vars(module).items() if name.isupper()}


def _filled(**fields: object) -> Json:
    return {name: value for name, value in fields.items() if value}
