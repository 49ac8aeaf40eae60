"""Whom the players' copy of a scenario or a script cannot hold."""

from collections.abc import Iterable

from attrs import evolve

from cli.exports import Order
from eventsrc.model.battlefield import Battlefield
from eventsrc.model.character import Sheet
from projections.frames.secrets import Secrets


def kept_from_players(order: Order, sheets: Iterable[Sheet]) -> list[str]:
    """Both formats are made of numbers, so a secret character goes the way of a hidden one.

    One who is secret today stays so in an export of an earlier entry.
    """
    if order.secrets is None:
        return []
    always = order.secrets.unnumbered
    return list(
        dict.fromkeys(it.name for it in sheets if it.hidden or it.secret or it.name in always)
    )


def masked(order: Order, state: Battlefield) -> Battlefield:
    """Without a hidden character's name in the title, or in that of a Feature or a condition."""
    if order.secrets is None:
        return state
    present = Secrets.of(who.sheet for who in state.characters.values())
    mask = (order.secrets | present).masked
    state.settings = evolve(state.settings, title=mask(state.settings.title))
    state.features = {mask(n): evolve(it, name=mask(n)) for n, it in state.features.items()}
    for who in state.characters.values():
        who.conditions = {mask(name): stacks for name, stacks in who.conditions.items()}
    return state
