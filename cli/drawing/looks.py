"""Adds to the things of a scene the shapes that draw them."""

from cli.drawing.figures import token_look
from cli.drawing.ground import feature_look, map_look, picture_look
from projections.frames.scenery import Thing

_LOOKS = {"c": token_look, "f": feature_look, "map": map_look, "picture": picture_look}


def with_shapes(key: str, thing: Thing) -> Thing:
    """Add the shapes that draw a thing, or a frame's change to one.

    Nothing else is read, so the shapes reveal no secret.
    """
    look = _LOOKS.get(key.partition(":")[0])
    return thing | look(thing) if look else thing
