"""Core Rules: Health Thresholds."""

from eventsrc.model.character import Character, Threshold

_SHARES: dict[Threshold, int] = {"bruised": 2, "injured": 4, "critical": 10}


def under(who: Character) -> tuple[Threshold, ...]:
    """The thresholds that a character is at or under, the highest first."""
    life, most, minion = who.life, who.max_life, who.sheet.minion_of
    if life * _SHARES["bruised"] > most:
        return ()
    crossed = [name for name, share in _SHARES.items() if life * share <= most]
    return tuple([name for name in crossed if name == "injured"] if minion else crossed)
