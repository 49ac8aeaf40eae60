"""What players are told of a defence against a hidden attacker."""

from attrs import evolve

from eventsrc import events as e
from eventsrc.log.entries import Step
from eventsrc.model.rule import Rule
from projections.frames.secrets import Secrets
from projections.frames.visibility import WITHHELD, VisibleEvent, for_players
from projections.narration.phrase import Phrase

_DEFENCES = ("dodge", "parry")


class Defenders:
    """For one command. Once someone is seen to defend, how that went gives nobody away."""

    def __init__(self) -> None:
        self._seen: set[str] = set()

    def begin(self, step: Step, secrets: Secrets) -> None:
        """Note who is seen to take Damage. They defended, even if they were not asked how."""
        losses = (it for it in step.events if type(it) is e.LifeLost) if secrets.hidden else ()
        self._seen |= {it.who for it in losses if it.rule == Rule.DAMAGE} - secrets.hidden

    def told(
        self, event: e.Event, visible: VisibleEvent | None, secrets: Secrets
    ) -> VisibleEvent | None:
        """Return what is `visible` of the event, or else a defender's own side of it."""
        if visible:
            if type(event) is e.QuestionAnswered and event.kind == "defence":
                self._seen.add(event.who)
        elif type(event) is e.Rolled:
            if event.key.roller in self._seen and event.key.purpose in _DEFENCES:
                return _own_roll(event, secrets)
        elif isinstance(event, e.Hit | e.Missed) and event.target in self._seen:
            text = f"{event.target} is {'hit' if isinstance(event, e.Hit) else 'not hit'}."
            bare = evolve(event, who="", strike=(), opposed=None)
            return VisibleEvent(bare, Phrase(text, "action"), numberless=True)
        return visible


def _own_roll(roll: e.Rolled, secrets: Secrets) -> VisibleEvent | None:
    """Leave out the terms, which could tell where the attacker stands or what they used."""
    if (visible := for_players(roll, secrets)) is None:
        return None
    own = roll.natural and roll.key.roller not in secrets.unnumbered
    working = f"d10({roll.natural}). The rest is withheld." if own else WITHHELD
    phrase = visible.phrase._replace(working=working, terms=())
    return visible._replace(event=evolve(roll, terms=(), sources=()), phrase=phrase)
