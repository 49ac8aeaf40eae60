"""How characters are told apart on a map: by two letters, a short name, and their side."""

import re
from collections import Counter
from collections.abc import Callable, Iterator
from functools import lru_cache
from itertools import dropwhile, product
from string import ascii_lowercase, digits
from typing import NamedTuple

from eventsrc.model.battlefield import Arrival

_LONGEST_LABEL = 14


class Badge(NamedTuple):
    tag: str
    label: str
    side: int  # Allies share it.


@lru_cache(maxsize=8)
def badges(
    arrivals: tuple[Arrival, ...],
    never_seen: frozenset[str] | None = None,
    fits: Callable[[str], bool] = bool,
) -> dict[str, Badge]:
    """Assign badges in order of arrival. None is reused, so comings and goings change no other.

    For players, pass the hidden who were `never_seen`. Until they are revealed they come last, so
    that no gap gives them away. Someone who is hidden after being seen keeps their place.
    """
    latest: dict[str, Arrival] = {}
    tags: dict[str, str] = {}
    sides: dict[str, int] = {}

    def side(name: str) -> int:
        who = latest[name]
        leader = latest.get(who.minion_of, who)
        return sides.setdefault((who.team or leader.team).casefold() or leader.name, len(sides))

    def give_tag(name: str) -> None:
        if name not in tags:
            taken = set(tags.values())
            tags[name] = next(it for it in _choices(name) if it not in taken and fits(it))

    def in_sight(name: str) -> bool:
        return never_seen is None or not (latest[name].hidden or name in never_seen)

    for who in arrivals:
        latest[who.name] = who
        if in_sight(who.name):
            give_tag(who.name)
        for name in filter(in_sight, tags):
            if who.name in (name, latest[name].minion_of):
                side(name)
    words = Counter(word for name in tags for word in set(name.split()))
    for name in latest:  # A hidden character's own player still needs a badge for them.
        give_tag(name)
    return {name: Badge(tag, _label(name, words), side(name)) for name, tag in tags.items()}


def _label(name: str, words: Counter[str]) -> str:
    """A long name loses the words that others share, and then its last words."""
    if len(name) <= _LONGEST_LABEL:
        return name
    first, *rest = parts = name.split()
    own = [word for word in parts if words[word] <= 1]
    if not any(map(_is_name, own)):
        # "II" or "Jr." tells namesakes apart, but is no name by itself.
        mark = ([it for it in rest if it in own] or rest)[-1:]
        # Call a Minion "Minion", and not by their Master's name.
        first = "Minion" if "Minion" in rest[:-1] else first
        return " ".join([_cut(first), *mark])
    own = list(dropwhile(lambda word: not _is_name(word), own))
    while len(" ".join(own)) > _LONGEST_LABEL and own[1:]:
        own = own[:-1]
        while not _is_name(own[-1]):
            own.pop()
    return " ".join(map(_cut, own))


def _is_name(word: str) -> bool:
    """Not a number, a Roman numeral, an abbreviation or a word such as "the"."""
    short = len(word) <= 3 and (word.islower() or word.endswith("."))
    return len(word) > 2 and not short and not re.fullmatch(r"[IVXL]+|\W*\d+\W*", word)


def _cut(word: str) -> str:
    """Shorten a long word, keeping any number at its end."""
    if len(word) <= _LONGEST_LABEL:
        return word
    number = word[len(word.rstrip(digits)) :][-3:]
    return f"{word[: _LONGEST_LABEL - 1 - len(number)]}…{number}"


def _choices(name: str) -> Iterator[str]:
    """Yield candidate tags for a name, the best first."""
    letters = [letter for letter in name if letter.isalnum()] or ["?"]
    first = letters[0].upper()
    if number := re.search(r"[0-9]{1,2}$", name):
        yield (first + number[0])[-2:]
    yield from (first + word[0].upper() for word in name.split()[:0:-1] if word[0].isalnum())
    yield from (first + letter.lower() for letter in letters[1:])
    yield from (first, *letters[1:])
    yield from (first + digit for digit in digits[2:])
    yield from map("".join, product(ascii_lowercase, repeat=2))
