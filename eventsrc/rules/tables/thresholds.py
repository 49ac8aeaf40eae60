"""Core Rules: Health Thresholds."""

from eventsrc.model.character import Character, Threshold

_SHARES: dict[Threshold, int] = {"bruised": 2, "injured": 4, "critical": 10}


def under(who: Character) -> tuple[Threshold, ...]:
    """The thresholds that a character is at or under, the highest first."""
    return tuple(
        name
        for name, share in _SHARES.items()
        if who.life * share <= who.max_life and (name == "injured" or not who.sheet.minion_of)
    )
