"""The events of a timeline, one to a row."""

from collections.abc import Iterator
from typing import Any

from cli.exports import Order
from eventsrc.model.rule import citation
from projections.frames.scenery import Scene, apply

COLUMNS = ("entry", "round", "turn", "type", "who", "amount", "text", "working", "rule")
ARC_COLUMNS = ("command", "author", "why")


def rows(order: Order) -> Iterator[dict[str, Any]]:
    scene: Scene = {}
    for frame in order.frames():
        was = scene.get("turn")
        now = apply(scene, frame.changes)["turn"]
        number, turn = (was["round"], ", ".join(was["acting"])) if was else (0, "")
        for beat in frame.beats:
            if beat.kind in ("RoundStarted", "CombatEnded"):
                number, turn = now["round"], ""
            elif beat.kind == "TurnStarted":
                turn = beat.who
            told = (beat.kind, beat.who, beat.amount, beat.text, beat.working, citation(beat.rule))
            row = dict(zip(COLUMNS, (frame.entry, number, turn, *told), strict=True))
            if given := frame.order:
                row |= zip(ARC_COLUMNS, (given.line, given.author, given.why), strict=True)
            yield row
            turn = "" if beat.kind == "TurnEnded" else turn
