"""Explain common mistakes in typed TOML, each with its line and how to fix it."""

import re
from collections.abc import Iterable

from eventsrc import names

_CURLY = "[\u201c\u201d\u201e\u2018\u2019\u201a\u00ab\u00bb]"
_HEADING = re.compile(r"(\[\[?)([^\[\]=#]{1,200})(\]\]?)\s*(#.*)?")
_PART = re.compile(r""""[^"]*"|'[^']*'|[^.\s][^.]*""")
_BARE = re.compile(r"""[A-Za-z0-9_-]+|".*"|'.*'""")


def syntax_error(error: str, text: str) -> str:
    """Reword an error of tomllib's."""
    lines = text.rstrip().split("\n")
    cause, _, place = error.rpartition(" (at ")
    found = re.match(r"line ([0-9]+)", place)
    number = min(int(found[1]), len(lines)) if found else len(lines)
    line = lines[number - 1].strip()[:100]
    return f"Line {number} is not valid TOML ({cause[:100]}): {line!r}. {_cure(line, cause)}"


def _cure(line: str, cause: str) -> str:
    if re.search(_CURLY, re.sub(r'"[^"]*"|#.*', "", line)):
        return 'Use straight quotes ("), not curly ones.'
    if line.startswith("```"):
        return "That is a Markdown fence. Delete the lines of backticks."
    if re.match(r"[^\w\s\"'\[]\s*=|[^\x00-\x7f]\S?\s*=", line):
        return f'Put the symbol in quotes: "{line[0]}" = ...'
    if "overwrite" in cause or "twice" in cause:
        return "Give each key once, and begin each character with [[character]]."
    if heading := _HEADING.fullmatch(line):
        path = ".".join(it if _BARE.fullmatch(it) else f'"{it}"' for it in _parts(heading[2]))
        closing = "]" * len(heading[1])
        quotes = "A name with a space or a symbol needs quotes. " if '"' in path else ""
        return f"{quotes}Write {heading[1]}{path}{closing}"
    if key := re.search(r"(?:^|[{,])\s*(\w+(?: +\w+)+)\s*=", re.sub(r'"[^"]*"', '""', line)):
        return f'A key with a space needs quotes: "{key[1]}" = ...'
    return 'Write lines like life = 100, name = "Okra" or hidden = true.'


def respelled_heading(text: str) -> str | None:
    """Find a heading that is spelled in two ways, which TOML takes for two different tables."""
    seen: dict[tuple[str, ...], tuple[int, str]] = {}
    for number, line in enumerate(text.split("\n"), 1):
        if not (heading := _HEADING.fullmatch(line.strip())):
            continue
        parts = [part.strip("\"'") for part in _parts(heading[2])]
        if len(parts) == 1:  # Each character may spell their own tables in their own way.
            seen = {path: it for path, it in seen.items() if len(path) == 1}
        for depth, part in enumerate(parts, 1):
            path = tuple(names.folded(it).removesuffix("s") for it in parts[:depth])
            first, spelling = seen.setdefault(path, (number, part))
            if spelling != part:
                return (
                    f"Line {first} has {spelling} in its heading, and line {number} has {part}. "
                    "Spell both alike, capitals too."
                )
    return None


def missing_heading(keys: Iterable[str], text: str) -> str | None:
    """`keys` are a character's, and stand above every heading."""
    for key in keys:
        found = re.search(rf"""(?m)^[ \t"']*{re.escape(key)}""", text)
        number = text.count("\n", 0, found.start()) + 1 if found else 1
        title = " The fight's own name is its title." if names.folded(key) == "name" else ""
        return f"Line {number}: {key} belongs to a character. Put [[character]] above it.{title}"
    return None


def _parts(path: str) -> list[str]:
    return [part.strip() for part in _PART.findall(path)]
