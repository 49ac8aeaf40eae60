"""A refusal, warning or notice that is worded one way for a shell and another for a page."""

from typing import Self


class Worded(str):
    """A string with two wordings.

    The string itself is for a shell, and is what the log stores. `plain` is for a page.
    """

    plain: str

    def __new__(cls, text: str, plain: str = "") -> Self:
        made = super().__new__(cls, text)
        made.plain = plain
        return made


def plainly(text: str) -> str:
    return text.plain if isinstance(text, Worded) else text


def prefixed(opening: str, text: str) -> Worded:
    """Put words before a text, in both its wordings."""
    return Worded(opening + text, plain=opening + plainly(text))
