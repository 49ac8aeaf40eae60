"""The viewer as one HTML file that loads nothing."""

import base64
from collections.abc import Iterable, Iterator
from hashlib import sha256
from importlib.resources import files

from cli.web.page import palette, wire

_FOLDER = files(__package__)
_PLAYING = {"aim", "fields", "hand", "menu", "offered", "order", "panel", "sender", "sheet"}
_PLAYING |= {"steady"}
_SEAT = {"call", "seat", "tabs"}
_ARC = {"actions", "adjust", "amend", "console", "fight", "forms", "question", "ruling", "seats"}
_ARC |= {"tools", "toolbar"}


def page(settings: wire.Json, data: Iterable[str] = ()) -> Iterator[str]:
    """`data`: lines of JSON, an update and then its frames. A live page is sent them later."""
    runs_the_fight = settings["arc"] and settings["live"]
    own = _ARC if runs_the_fight else _SEAT if "seat" in settings else set()
    left_out = {"first", *_ARC, *_SEAT, *(() if own else _PLAYING)} - own
    scripts = (it.name for it in (_FOLDER / "scripts").iterdir() if it.name.endswith(".js"))
    modules = sorted({name.removesuffix(".js") for name in scripts} - left_out)
    styles = ["page", "map", "disputes", "summary"]
    styles += ["playing", "arc" if runs_the_fight else "seat"] if own else []
    yield from _document("page.html", styles, modules, "main", live=settings["live"])
    yield f'<script type="application/x-ndjson" id="film">{wire.text(settings)}'
    yield from (f"\n{line}" for line in data)
    yield "</script>\n"


def first_page(choices: wire.Json) -> Iterator[str]:
    yield from _document("first.html", ["page", "first"], ["dom", "first"], "first", live=True)
    yield f'<script type="application/json" id="choices">{wire.text(choices)}</script>\n'


def _document(
    template: str, styles: list[str], modules: list[str], main: str, *, live: bool
) -> Iterator[str]:
    # An import map lets plain modules find each other inside a single file.
    sources = {name: (_FOLDER / "scripts" / f"{name}.js").read_bytes() for name in modules}
    imports = {
        f"dbu/{n}": f"data:text/javascript;base64,{_base64(it)}" for n, it in sources.items()
    }
    scripts = {"importmap": wire.text({"imports": imports}), "module": f'import "dbu/{main}";'}
    hashes = " ".join(f"'sha256-{_base64(sha256(s.encode()).digest())}'" for s in scripts.values())
    connect = "'self'" if live else "'none'"
    yield _read(template).format(
        policy=f"default-src 'none'; script-src data: {hashes}; style-src 'unsafe-inline'; "
        f"img-src data:; connect-src {connect}; base-uri 'none'; form-action 'none'",
        style=_themes() + "".join(_read(f"{name}.css") for name in styles),
    )
    yield from (f'<script type="{kind}">{script}</script>\n' for kind, script in scripts.items())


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
