"""The viewer as one HTML file that loads nothing."""

import base64
from collections.abc import Iterable, Iterator
from hashlib import sha256
from importlib.resources import files

from cli.web.page import palette, wire

_FOLDER = files(__package__)
_ARC_ONLY = ("amend", "console", "question", "ruling", "tools", "toolbar")


def page(settings: wire.Json, data: Iterable[str] = ()) -> Iterator[str]:
    """`data`: lines of JSON, an update and then its frames. A live page is sent them later."""
    runs_the_fight = settings["arc"] and settings["live"]
    # An import map lets plain modules find each other inside a single file.
    modules = {
        f"dbu/{name}": f"data:text/javascript;base64,{_base64(script.read_bytes())}"
        for script in sorted((_FOLDER / "scripts").iterdir(), key=lambda it: it.name)
        if script.name.endswith(".js")
        and ((name := script.name.removesuffix(".js")) not in _ARC_ONLY or runs_the_fight)
    }
    scripts = {"importmap": wire.text({"imports": modules}), "module": 'import "dbu/main";'}
    hashes = " ".join(f"'sha256-{_base64(sha256(s.encode()).digest())}'" for s in scripts.values())
    connect = "'self'" if settings["live"] else "'none'"
    yield _read("page.html").format(
        policy=f"default-src 'none'; script-src data: {hashes}; style-src 'unsafe-inline'; "
        f"img-src data:; connect-src {connect}; base-uri 'none'; form-action 'none'",
        style=_themes() + _read("page.css") + _read("map.css") + _read("disputes.css"),
    )
    yield from (f'<script type="{kind}">{script}</script>\n' for kind, script in scripts.items())
    yield f'<script type="application/x-ndjson" id="film">{wire.text(settings)}'
    yield from (f"\n{line}" for line in data)
    yield "</script>\n"


def _themes() -> str:
    """Written out for each, since Safari before 17.5 has no function to choose a colour by."""
    light, dark = (
        f"color-scheme:{scheme};"
        + "".join(f"--{name}:{it[n]};" for name, it in palette.THEME.items())
        for n, scheme in enumerate(("light", "dark"))
    )
    return (
        f":root{{{light}}}:root[data-theme=dark]{{{dark}}}"
        f"@media (prefers-color-scheme:dark){{:root:not([data-theme]){{{dark}}}}}"
    )


def _read(name: str) -> str:
    return (_FOLDER / name).read_text(encoding="utf-8")


def _base64(data: bytes) -> str:
    return base64.b64encode(data).decode()
