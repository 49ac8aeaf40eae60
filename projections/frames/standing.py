"""Standing rulings as a page gets them. For players, they name nobody who is hidden."""

from collections.abc import Iterable

from attrs import evolve

from eventsrc.encounter import Encounter
from eventsrc.model.standing import Version
from projections.frames.masking import mask_of
from projections.frames.secrets import Secrets
from projections.history.standing import Standing, by_rule


def standing_rulings(
    fight: Encounter, secrets: Secrets | None, at: int | None = None
) -> list[Standing]:
    """List them with their history, the withdrawn too. `secrets` is None for the ARC."""
    versions = fight.standing(at)
    if secrets is not None and versions:
        secrets = _with_those_from_elsewhere(fight, secrets, at)
        mask = secrets.masked
        versions = [
            evolve(it, source="another fight", step=0) if it.unopened else it for it in versions
        ]
        versions = [
            evolve(it, text=mask(it.text), author=mask(it.author), source=mask(it.source))
            for it in versions
        ]
    return list(by_rule(versions).values())


def hiding(version: Version, hidden: Iterable[str]) -> Version:
    """Record in a version which hidden characters it names, so that other files mask them too."""
    texts, nobody = (version.text, version.author, version.source), frozenset[str]()
    masks = {name: mask_of(frozenset([name]), nobody, nobody) for name in hidden}
    named = (name for name, mask in masks.items() if any(map(mask.mentions, texts)))
    return evolve(version, hidden=tuple(sorted({*version.hidden, *named})))


def _with_those_from_elsewhere(fight: Encounter, secrets: Secrets, at: int | None) -> Secrets:
    """Add whoever was hidden in another file, unless the players can see them in this one."""
    if not (elsewhere := frozenset(name for it in fight.standing() for name in it.hidden)):
        return secrets
    state = fight.state_at(at)
    sheets = (who.sheet for who in state.characters.values())
    here = Secrets.of(it for it in sheets if not (state.campaign and it.bench)).shown
    return secrets | Secrets(elsewhere - here, shown=here)
