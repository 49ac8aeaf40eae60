"""The shapes of a character, in parts, so that a frame carries only the parts that changed."""

from cli.drawing import palette
from cli.drawing.palette import LIGHTS
from cli.drawing.shapes import Point, Shape
from cli.drawing.symbols import BODIES
from projections.frames.scenery import Thing

_WHITE = "#ffffff"


def token_look(token: Thing) -> Thing:
    """Build the parts of a figure whose fields are in this token or change.

    See `DRAWN_TOGETHER`.
    """
    look: Thing = {}
    if "side" in token:
        look["colour"] = palette.SIDES[token["side"] % len(palette.SIDES)]
        look["emblem"] = _emblem(token["side"], token["tag"])
    if "portrait" in token:
        look["face"] = _face(token["portrait"], token["tag"]) if token["portrait"] else []
    if "aura" in token:
        light = token["status"] == "active" and LIGHTS.get(token["aura"])
        look["flames"] = [Shape(use="aura", colour=light, role="aura")] if light else []
    if "life" in token:
        look["bar"] = [Shape(use="fallen")] if token["status"] == "defeated" else _bar(token)
    if "chips" in token:
        look["badges"] = _badges(token)
    return look


def share(token: Thing) -> float:
    """How full their Life bar is, from 0 to 1."""
    life = token["life"]
    part = life[0] / life[1] if life else token["share"]
    return 0.0 if token["status"] == "defeated" else float(max(0, min(1, part)))


def _emblem(side: int, tag: str) -> list[Shape]:
    ink = palette.TAG_INKS[side % len(palette.TAG_INKS)]
    return [Shape(use=f"body{side % len(BODIES)}"), Shape(text=tag, size=16, fill=ink)]


def _face(jpeg: bytes, tag: str) -> list[Shape]:
    """Draw the portrait over the emblem's tag, inside a frame of the side's colour and shape."""
    return [
        Shape(image=(jpeg, (-12.5, -12.5, 25, 25)), round=1),
        Shape(text=tag, at=(0, 9), size=8, fill=_WHITE, stroke=LIGHTS["outline"], width=2.5),
    ]


def _bar(token: Thing) -> list[Shape]:
    width, colour = round(27.4 * share(token), 1), palette.BANDS[token["band"]]
    return [Shape(use="gauge"), Shape(boxes=[(-13.7, 14.3, width, 3.9)], round=1.4, fill=colour)]


def _badges(token: Thing) -> list[Shape]:
    initials = "".join(text[0] for text, tone in token["chips"] if tone == "state")[:2]
    height = f"↑{token['level']}" if token["level"] else ""
    badges = (
        ("height", height, (13, -14)),
        ("state", initials, (-13, -14)),
        ("outline", "?" if token["hiding"] else "", (-16, 4)),
    )
    return [_badge(role, text, at, token["size"]) for role, text, at in badges if text]


def _badge(role: str, text: str, at: Point, size: int) -> Shape:
    """It is scaled down on a large body, where it would otherwise grow with the figure."""
    half = 3 + 3.5 * len(text)
    pill = Shape(boxes=[(-half, -7, 2 * half, 14)], round=7, fill=LIGHTS[role], stroke=_WHITE)
    shapes = [pill, Shape(text=text, size=11, fill=_WHITE)]
    return Shape(shapes=[Shape(shapes=shapes, at=at, scale=round(size**-0.8, 2))], role=role)
