"""Abbreviations that released logs hold as they were typed, though they fit several words.

A new command is stored with its words in full (engine/spelling.py), so this is only for deciding
those older steps again. A new word that rivals one of their abbreviations needs a line here.
"""

from collections.abc import Collection, Iterable

from eventsrc import names

# Each word, with the shortest abbreviation that meant it.
_SHORTEST = {
    **{"parry": "p", "clash": "c", "bog": "b", "auto": "a", "Concentrated": "co"},
    **{"size": "si", "ranks": "ra", "boosted_speed": "b", "haste": "h", "capacity": "ca"},
    **{"damage_reduction": "da", "tenacity": "te", "strike": "str", "insight": "i"},
    **{"morale": "mo", "acrobatics": "ac", "athletics": "at", "flight": "f", "tier": "ti"},
    **{"regain": "r", "perception": "p"},
}


def expanded(word: str, choices: Iterable[str], own: Collection[str] = ()) -> str:
    """Expand an old abbreviation, unless it also fits one of `own`, the user's names."""
    found = names.candidates(word, choices)
    if any(it in own for it in found):
        return word
    meant = (it for it in found if it in _SHORTEST and names.folded(word).startswith(_SHORTEST[it]))
    return next(meant, word)
