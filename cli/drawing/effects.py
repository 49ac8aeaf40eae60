"""The shapes and words of a step's cues. They are anchored to bodies, so they need no scene."""

from cmath import phase, rect
from collections.abc import Collection, Iterable, Sequence
from itertools import takewhile

from cli.drawing.ground import material
from cli.drawing.palette import LIGHTS
from cli.drawing.shapes import SQUARE, Point, Shape, box, middle, placed
from eventsrc.model.squares import Block, Square
from projections.frames.cues import Cue

Word = tuple[str, str]  # Text that floats over a body, and its colour.

_WHITE = "#ffffff"


def missed(cues: Sequence[Cue], index: int) -> frozenset[str]:
    """Those whom the attack at `index` goes on to miss."""
    if cues[index][:1] != ("attack",):
        return frozenset()
    after = takewhile(lambda it: it[:1] != ("attack",), cues[index + 1 :])
    return frozenset(it[1] for it in after if it[:1] == ("miss",))


def effect(cue: Cue, progress: float = 1, misses: Collection[str] = ()) -> list[Shape]:
    """The shapes that a cue leaves on the map. For a GIF, they can be drawn part-way through."""
    match cue:
        case "move", who, path, how:
            return [_trail(who, travelled(path, progress), how)]
        case "attack", who, targets, area, foundation:
            return [_attack(who, targets, area, foundation, progress=progress, misses=misses)]
        case "duel", who, against, foundation, was, now:
            return [_duel(who, against, foundation, was, now, progress=progress)]
        case "throw", who, target, made_of, hardness:
            track = Shape(ray=True, stroke=_WHITE, width=4, dots=10, role="trail")
            rock = Shape(use="boulder", colour=material(made_of, hardness)[0], role="rubble")
            shapes = [track, rock | Shape(along=1, back=28 * progress)]
            return [Shape(shapes=shapes, on=who, to=[target], reach=progress, role="missile")]
        case "empower", who, giver, _:
            stream = Shape(ray=True, stroke=LIGHTS["heal"], width=7, dots=13, role="trail")
            gift = Shape(use="orb", colour=LIGHTS["heal"], along=1, back=24 * progress, scale=0.6)
            flow = Shape(shapes=[stream, gift], on=giver, to=[who], reach=progress, role="gift")
            return [flow] if giver != who else []
        case "impact", who, into:
            burst = Shape(use="burst", colour=LIGHTS["golden"], role="burst")
            return [burst | Shape(on=who, grounded=True, to=[into, who], along=0.5)]
    return []


def flash(cue: Cue, progress: float = 0) -> list[Shape]:
    """What is seen only while a cue plays."""
    size = 1 + 2 * progress
    match cue:
        case "form", who, light:
            return [Shape(use="aura", on=who, colour=LIGHTS[light], scale=size, role="aura")]
        case "shatter", feature:
            return [Shape(use="rubble", on=feature, copies=feature, scale=size)]
    return []


def word(cue: Cue) -> Word | None:
    match cue:
        case "harm", _, amount:
            return "hit" if amount is None else f"\N{MINUS SIGN}{amount}", LIGHTS["harm"]
        case "heal", _, amount:
            return "+" if amount is None else f"+{amount}", LIGHTS["heal"]
        case "empower", _, _, amount:
            return "+Ki" if amount is None else f"+{amount} Ki", LIGHTS["heal"]
        case "miss", _:
            return "miss", _WHITE
        case "shout", _, text:
            return text, _WHITE
        case "defeat", _:
            return "Defeated", _WHITE
    return None


def lasting_words(cues: Iterable[Cue]) -> dict[str, Word]:
    """For each body, all the Life that it lost, or else its last miss, trait or gift of Ki."""
    losses: dict[str, list[int | None]] = {}
    said: dict[str, Cue] = {}
    for cue in cues:
        if cue[0] == "harm":
            losses.setdefault(cue[1], []).append(cue[2])
        elif cue[0] in ("miss", "shout", "empower"):
            said[cue[1]] = cue
    for name, amounts in losses.items():
        said[name] = "harm", name, None if None in amounts else sum(filter(None, amounts))
    return {name: found for name, cue in said.items() if (found := word(cue))}


def travelled(path: Sequence[Square], progress: float) -> Sequence[Square]:
    return path[: 1 + round(progress * (len(path) - 1))]


def _trail(who: str, path: Sequence[Square], how: str) -> Shape:
    """Draw a move's trail from where it began, anchored to where it ends."""
    points = placed(map(path[0].heading_to, path), scale=SQUARE)
    x, y = points[-1]
    if how == "pushed":
        side = rect(1, phase(complex(x, y))) * 1j
        edges = [(side.real, side.imag), (-side.real, -side.imag)]
        shapes = [
            Shape(path=[[(0, 0), *placed(edges, (x, y), half_width)]], fill=fill, opacity=0.7)
            for half_width, fill in ((17, "current"), (7, _WHITE))
        ]
    else:
        shapes = [
            Shape(path=[points], stroke="current", width=9, opacity=0.45),
            Shape(path=[points], stroke=_WHITE, width=4, dots=10),
        ]
    return Shape(shapes=shapes, on=who, grounded=True, at=(-x, -y), role="trail")


def _attack(
    who: str,
    targets: Sequence[str],
    area: Sequence[Block],
    foundation: str,
    *,
    progress: float,
    misses: Collection[str],
) -> Shape:
    shapes: list[Shape] = []
    colour = _light(foundation)
    centre: list[str | Point] = []
    if area:
        boxes = list(map(box, area))
        shapes.append(Shape(boxes=boxes, fill=colour, opacity=0.4 * progress, role="blast"))
        centre.append(middle(Block.around(at for block in area for at in block.corners)))
    symbol = "punch" if foundation == "physical" else "energy"
    for to in [[target, *centre] for target in targets] or [centre]:
        use = "whiff" if to and to[0] in misses else symbol
        shapes.append(Shape(use=use, on=who, to=to, reach=progress, colour=colour))
    return Shape(shapes=shapes, role=f"beam {foundation}")


def _duel(
    who: str, against: str, foundation: str, was: float | None, now: float, *, progress: float
) -> Shape:
    """Two beams go out to meet, or one drives the other back from where they met before."""
    meeting, reach = (now, progress) if was is None else (was + (now - was) * progress, 1)
    beams, heads = [], []
    for start, end, part, colour in (
        (who, against, meeting, LIGHTS["golden"]),
        (against, who, 1 - meeting, _light(foundation)),
    ):
        line = Shape(on=start, to=[end], reach=round(part * reach, 2), colour=colour)
        beams.append(line | Shape(use="beam", role="beam"))
        heads.append(line | Shape(use="orb", along=1, back=10, scale=1.1))
    if reach == 1:
        burst = Shape(use="burst", colour=_WHITE, scale=1.55, role="burst")
        heads.append(burst | Shape(on=who, to=[against], along=meeting))
    return Shape(shapes=[*beams, Shape(shapes=heads, role="clash")], role="duel")


def _light(foundation: str) -> str:
    return LIGHTS.get(foundation, LIGHTS["physical"])
