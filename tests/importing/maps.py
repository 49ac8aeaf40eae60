"""Universal VTT files, made to order."""

import base64
import io
import json

from PIL import Image


def uvtt(size, walls=(), doors=(), origin=(0, 0), image="", objects=()):
    def point(at):
        return {"x": at[0] + origin[0], "y": at[1] + origin[1]}

    sides = dict(zip("xy", size, strict=True))
    portals = [{"bounds": [point(a), point(b)], "closed": closed} for a, b, closed in doors]
    return json.dumps(
        {
            "resolution": {"map_origin": point((0, 0)), "map_size": sides},
            "line_of_sight": [list(map(point, wall)) for wall in walls],
            "objects_line_of_sight": [list(map(point, outline)) for outline in objects],
            "portals": portals,
            "image": image,
        }
    )


def picture(size=(64, 64), colour="red"):
    Image.new("RGB", size, colour).save(saved := io.BytesIO(), "PNG")
    return base64.b64encode(saved.getvalue()).decode()
