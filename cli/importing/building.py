"""The command that lays a map, and what the import says about it."""

from collections.abc import Collection, Iterator
from itertools import count

from cli.importing import walls
from cli.importing.uvtt import Map
from eventsrc import fields
from eventsrc.commands import LayMap
from eventsrc.errors import Malformed
from eventsrc.model.squares import Square, area_text, as_blocks
from eventsrc.names import counted
from eventsrc.scenario import text_map


def lay(
    drawn: Map,
    taken: Collection[str],
    material: str = "stone",
    door_material: str = "",
    length: int = 3,
    height: int = 1,
    no_picture: bool = False,
) -> tuple[LayMap, list[str]]:
    """`taken`: the names that are in use."""
    if min(length, height) < 1:
        raise Malformed("A wall's --length and --height are 1 or more.")
    plan = walls.plan(drawn.bounds, drawn.walls, [door.stretch for door in drawn.doors])
    lengths = text_map.shapes(plan.walls, length)
    doors = [at for at, door in zip(plan.doors, drawn.doors, strict=True) if at and door.closed]
    door_material = door_material or material
    rows = [
        *_rows("Wall/", lengths, taken, material=material, height=height),
        *_rows("Door", doors, taken, material=door_material, height=height),
    ]
    features = tuple(feature for row in rows for feature in fields.features(row))
    kept = b""
    if drawn.picture and not no_picture:
        from cli.importing import picture  # Pillow is slow to load.

        kept = picture.shrunk(drawn.picture)
    ajar = [area_text(as_blocks(at)) for at in plan.doors if at and at not in doors]
    told = [
        f"Walls: {counted(len(plan.walls), 'Square')} of {material}, "
        f"in {counted(len(lengths), 'length')} of up to {length}.",
        *([f"Closed doors: {len(doors)}, of {door_material}."] if doors else []),
        *([f"Open doors, left as gaps: {'; '.join(ajar)}."] if ajar else []),
        "The picture is kept for the viewer." if kept else "No picture is kept.",
    ]
    unused = {"object outline": drawn.objects, "light": drawn.lights}
    unused["off-map door"] = plan.doors.count([])
    if left := [counted(number, what) for what, number in unused.items() if number]:
        told.append(f"Not imported: {', '.join(left)}.")
    return LayMap(drawn.bounds, features, kept), told


def _rows(
    stem: str, parts: list[list[Square]], taken: Collection[str], **alike: object
) -> Iterator[dict[str, object]]:
    used = {name.casefold() for name in taken}
    free = (f"{stem}{number}" for number in count(1) if f"{stem}{number}".casefold() not in used)
    for name, squares in zip(free, parts, strict=False):
        yield {"name": name, "at": area_text(as_blocks(squares)), **alike}
