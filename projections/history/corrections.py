"""The corrections that bear on a fight, each with the entries that it would change."""

from collections import defaultdict
from collections.abc import Iterable, Iterator

from eventsrc.engine.comparison import Disagreement
from eventsrc.names import listed

_UNLISTED = "Today's rules differ here, and no correction accounts for it. `verify` shows how."


def corrections_text(found: Iterable[Disagreement]) -> Iterator[str]:
    entries: defaultdict[str, list[str]] = defaultdict(list)
    for it in found:
        for change in [f"{c.change} (revision {c.revision})" for c in it.corrections] or [
            _UNLISTED
        ]:
            entries[change].append(str(it.entry))
    for change, numbers in entries.items():
        yield f"{'Entry' if len(numbers) == 1 else 'Entries'} {listed(numbers)}: {change}"
