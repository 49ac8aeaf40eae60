"""The one name resolver: any letter case, accents optional, unique prefixes."""

import unicodedata
from collections.abc import Iterable
from functools import lru_cache
from string import digits

from eventsrc.errors import Ambiguous, Malformed, Unknown

_LIST_ALL = "list"
_LISTED = 12


def unaccented(text: str) -> str:
    """Text in lower case and without accents."""
    if text.isascii():
        return text.lower()
    letters = unicodedata.normalize("NFKD", text.casefold())
    return "".join(letter for letter in letters if not unicodedata.combining(letter))


@lru_cache(maxsize=4096)
def folded(word: str) -> str:
    """Normalise a word's case, accents and separators, for comparison."""
    return "-".join(unaccented(word).replace("_", " ").replace("-", " ").split())


def candidates(word: str, choices: Iterable[str]) -> list[str]:
    """The choices that the word can mean, by the closest kind of match that finds any."""
    known = list(dict.fromkeys(choices))
    if word in known:
        return [word]
    wanted = folded(word)
    spellings = {choice: folded(choice) for choice in known}
    same = [choice for choice in known if spellings[choice] == wanted]
    return (
        same
        or [choice for choice in known if wanted and spellings[choice].startswith(wanted)]
        or [choice for choice in known if _is_short_for(wanted, spellings[choice])]
        # A later word of a name matches too, such as Chill for Lord Chill.
        or [it for it in known if " " in it and wanted and f"-{wanted}" in spellings[it]]
    )


def _is_short_for(word: str, name: str) -> bool:
    """Whether a word abbreviates a numbered name as the map does, like g2 for Grunt2."""
    stem, whole = word.rstrip(digits), name.rstrip(digits)
    number = word[len(stem) :]
    return bool(stem and number) and whole.startswith(stem) and name[len(whole) :] == number


def resolve(word: str, choices: Iterable[str], what: str) -> str:
    """The one choice that a typed word means."""
    if word in (known := list(choices)):
        return word
    found = candidates(word, known)
    if len(found) > 1:
        raise Ambiguous(f"'{word}' could be {listed(found, 'or')}. Type more of it.")
    if not found:
        raise unknown(word, known, what)
    return found[0]


def spelled(word: str, choices: Iterable[str], what: str) -> str:
    """Like `resolve`, but without prefixes, since in a file a partial word is likely a typo."""
    known = list(choices)
    for choice in known:
        if folded(choice) == folded(word):
            return choice
    raise unknown(word, known, what)


def nearest(word: str, choices: Iterable[str], likeness: float = 0.6) -> str:
    """Return the choice that a word may be a typo for, if any."""
    import difflib  # Imported late, as only an error needs it.

    spellings = {folded(choice): choice for choice in choices}
    near = difflib.get_close_matches(folded(word[:100]), spellings, n=1, cutoff=likeness)
    return spellings[near[0]] if near else ""


def unknown(word: str, choices: Iterable[str], what: str) -> Malformed:
    """The error for a word that matches nothing, with the nearest valid choice."""
    known = list(dict.fromkeys(choices))
    if word.strip("-") == _LIST_ALL and known:
        way_out = f"Choose from {', '.join(known)}."
    elif near := nearest(word, known):
        way_out = f"Did you mean {near}?"
    elif len(known) > _LISTED + 1:
        closest = listed(_by_likeness(word, known), "or")
        way_out = f"Choose from {closest}. Type {_LIST_ALL} in its place to see them all."
    elif known:
        way_out = f"Choose from {listed(known, 'or')}."
    else:
        way_out = "There is none to choose from."
    error = Unknown(f"There is no {what} '{word[:100]}'. {way_out}")
    error.word = word
    return error


def _by_likeness(word: str, choices: list[str]) -> list[str]:
    from difflib import SequenceMatcher

    typed = folded(word[:100])
    return sorted(choices, key=lambda it: -SequenceMatcher(None, typed, folded(it)).ratio())


def listed(words: Iterable[str], last: str = "and") -> str:
    """Join words like 'A, B and C', cutting a long list short."""
    items = list(words)
    if len(items) > _LISTED + 1:
        items[_LISTED:] = [f"{len(items) - _LISTED} more"]
    return f"{', '.join(items[:-1])} {last} {items[-1]}" if len(items) > 1 else "".join(items)


def counted(number: int, noun: str) -> str:
    """Format a count with its noun, like '1 Square' or '2 Squares'."""
    return f"{number} {noun}{'' if number == 1 else 's'}"


@lru_cache(maxsize=1024)
@lru_cache(maxsize=4096)
def titled(word: str) -> str:
    """Format an id as the rulebook prints it: 'guard-down' becomes 'Guard Down'."""
    return " ".join(part[:1].upper() + part[1:] for part in word.replace("_", "-").split("-"))


def quoted(name: str) -> str:
    """Quote a name if needed, for use in a suggested command."""
    return name if name.isalnum() else '"' + name.replace('"', '""') + '"'
