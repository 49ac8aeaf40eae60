"""The form of a past step, filled in as it was played, and the amendment that its values make."""

from collections.abc import Callable, Iterator, Mapping
from typing import Any, NamedTuple

from attrs import evolve

from cli.table.candidates.answers import title_of
from cli.table.command_fields import Played, played_fields, with_values
from cli.table.entry_names import entry_in_play
from cli.table.inputs import Field, read_values
from cli.table.step_titles import step_title
from cli.table.trait_toggles import toggles
from eventsrc import commands as c
from eventsrc import events as e
from eventsrc.commands.extras import Call, Extras, Faces, Proposal, Reply, Reroll
from eventsrc.encounter import Encounter
from eventsrc.errors import Refused
from eventsrc.log.entries import Step
from eventsrc.log.timeline import events_of
from eventsrc.model.battlefield import Battlefield
from eventsrc.model.question import OPTIONS
from eventsrc.names import titled

LineOf = Callable[[c.Command, Extras], str]

_NEEDS_A_PLACE = ("move", "slide", "bounce")
_LONGEST_WHY = 1_000


class _Answer(NamedTuple):
    played: Reply
    options: tuple[str, ...]
    kind: str


class PastAction:
    """A command in play with its answers. Naming any of their entries gives the same form."""

    def __init__(self, fight: Encounter, entry: int) -> None:
        self._steps = whole_action(fight, entry_in_play(fight, str(entry)))
        self._first = first = self._steps[0]
        self._state = fight.state_at(first.parent) if first.parent else Battlefield()
        self._events = events_of(self._steps) if first.parent else []
        self._answers = dict(self._choices())
        self._traits = {f"trait:{it.who}:{it.trait}": (it, by) for it, by in self._calls().items()}
        rolled = [it for it in self._events if isinstance(it, e.Rolled) and faces_of(it).faces]
        # A roll that the table gave as a total has no faces to show.
        summed = {it.key[1:3] for it in rolled if not all(die.sides for die in it.dice)}
        rolled = [it for it in rolled if it.key[1:3] not in summed]
        self._rolls = {f"roll:{number}": it for number, it in enumerate(rolled)}

    @property
    def title(self) -> str:
        return step_title(self._first)

    def form(self) -> list[Played]:
        found = list(played_fields(self._first.command, self._state))
        for name, (played, options, kind) in self._answers.items():
            choices = tuple((it, title_of(it)) for it in options)
            label = f"{played.who}'s {'defence' if kind == 'defence' else titled(kind)}"
            found.append(
                Played(Field(name, label, "choice", "", choices), played.option, "answers")
            )
        for name, (call, step) in self._traits.items():
            label = f"{call.who} uses {call.trait.replace('=', ': ')}"
            found.append(
                Played(Field(name, label, "toggle"), call in step.extras.traits, "answers")
            )
        for name, roll in self._rolls.items():
            dice = " ".join(f"d{die.sides}" for die in roll.dice if die.origin != "standing")
            field = Field(name, f"{roll.key.roller}'s {roll.title}", "faces", dice, required=True)
            found.append(Played(field, " ".join(map(str, faces_of(roll).faces)), "dice"))
        return found

    def amended(self, given: Mapping[str, object], line_of: LineOf) -> tuple[int, Proposal]:
        """The entry to replace, and what replaces it. A value that is not given stays."""
        form = self.form()
        played = {it.field.name: it.value for it in form}
        usual = read_values((it.field._replace(required=False) for it in form), played)
        values = read_values((it.field for it in form), played | dict(given))
        changed = {name: it for name, it in values.items() if it != usual[name]}
        if not changed:
            raise Refused("That is how it was played. Change something first.")
        if step := self._only_answer(changed):
            options = [it for name, it in changed.items() if name in self._answers]
            answer = c.Answer(*options) if options else step.command
            extras = evolve(step.extras, traits=self._traits_of(step, changed))
            return step.number, Proposal(answer, extras, line_of(answer, extras))
        command = with_values(self._first.command, values, changed)
        extras = self._with_dice(self._with_answers(changed), changed)
        return self._first.number, Proposal(command, extras, line_of(command, extras))

    def _choices(self) -> Iterator[tuple[str, _Answer]]:
        """Everyone who was attacked has a defence, also if they were not asked for one."""
        found: dict[tuple[str, str], _Answer] = {}
        asked: dict[tuple[str, str], tuple[str, ...]] = {}
        answered = set()
        for event in self._events:
            if isinstance(event, e.Attacked):
                for who in (it for it in event.targets if it in self._state.characters):
                    usual = _Answer(Reply(who, "dodge"), OPTIONS["defence"], "defence")
                    found.setdefault((who, "defence"), usual)
            elif isinstance(event, e.QuestionAsked):
                asked[event.question.who, event.question.kind] = event.question.allowed
            elif isinstance(event, e.QuestionAnswered) and event.kind not in ("roll", "wager"):
                if (key := (event.who, event.kind)) in answered:
                    continue
                answered.add(key)
                allowed = asked.get(key, OPTIONS[event.kind])
                options = (it for it in allowed if it not in _NEEDS_A_PLACE)
                choices = tuple(dict.fromkeys((*options, event.option)))
                found[key] = _Answer(Reply(event.who, event.option), choices, event.kind)
        for (who, kind), it in found.items():
            still_open = (who, kind) in asked and (who, kind) not in answered
            if it.options[1:] and not still_open:
                yield f"{kind}:{who}", it

    def _only_answer(self, changed: Mapping[str, Any]) -> Step | None:
        """The step that gave an answer, if that answer and its traits are all that changes."""
        step, *others = (self._step_of(name) for name in changed)
        return step if step is not self._first and all(it is step for it in others) else None

    def _step_of(self, name: str) -> Step:
        """The step that holds a field's value."""
        if name in self._traits:
            return self._traits[name][1]
        answer = self._answers.get(name)
        return self._answering(answer.played.who, answer.kind) if answer else self._first

    def _answering(self, who: str, kind: str) -> Step:
        """An answer that was not asked for goes with the command."""
        for step in self._steps:
            if isinstance(said := step.command, c.Answer) and (said.who, said.topic) == (who, kind):
                return step
        return self._first

    def _calls(self) -> dict[Call, Step]:
        """The optional traits that were declared, and those that a defender could have declared."""
        found: dict[Call, Step] = {}
        for played, _, kind in self._answers.values():
            if kind == "defence" and (who := self._state.characters.get(played.who)):
                for trait in who.sheet.every_trait:
                    if trait.optional and trait.when in ("targeted", "defended", "hurt"):
                        step = self._answering(who.name, kind)
                        found |= dict.fromkeys(toggles(self._state, who, trait), step)
        found |= {call: step for step in self._steps for call in step.extras.traits}
        # An amendment keeps a late reaction, so a toggle could not take it away.
        return {call: step for call, step in found.items() if call not in step.extras.late}

    def _traits_of(self, step: Step, changed: Mapping[str, Any]) -> tuple[Call, ...]:
        wanted = dict.fromkeys(step.extras.traits, True)
        for name, (call, holder) in self._traits.items():
            if holder is step and name in changed:
                wanted[call] = changed[name]
        return tuple(call for call, used in wanted.items() if used)

    def _with_answers(self, changed: Mapping[str, Any]) -> Extras:
        """An answer that is given ahead takes the place of one that was given when asked."""
        extras, old = self._first.extras, getattr(self._first.command, "targets", ())
        instead = {who: changed.get(f"targets:{n}", who) for n, who in enumerate(old)}
        replies = [it._replace(who=instead.get(it.who, it.who)) for it in extras.answers]
        traits = self._traits_of(self._first, changed)
        touched = {self._step_of(name).number for name in changed} - {self._first.number}
        for step in self._steps:
            if step.number in touched:
                traits += self._traits_of(step, changed)
        extras = evolve(extras, traits=tuple(dict.fromkeys(traits)))
        for name, (played, options, _) in self._answers.items():
            if name in changed or self._step_of(name).number in touched:
                who = instead.get(played.who, played.who)
                replies = [
                    it for it in replies if not (it.who in ("", who) and it.option in options)
                ]
                replies.append(Reply(who, changed.get(name, played.option)))
        cast = ("", *self._state.characters)
        return evolve(
            extras, answers=tuple(it for it in replies if it.who in cast or it in extras.answers)
        )

    def _with_dice(self, extras: Extras, changed: Mapping[str, Any]) -> Extras:
        """A changed die is a reroll with its faces given, and so stands out in the audit."""
        if not (new := {name: it for name, it in changed.items() if name in self._rolls}):
            return extras
        # A new reason would roll the earlier rerolls afresh, so their faces are given too.
        again = {*extras.rerolls, *(Reroll(*self._rolls[name].key[1:3]) for name in new)}
        rolls = [it for it in extras.rolls if it[:2] not in again]
        notes = []
        for name, roll in self._rolls.items():
            faces = faces_of(roll)
            if name in new:
                faces = faces._replace(faces=_typed_faces(new[name], roll))
                notes.append(f"{roll.key.roller}'s {roll.title} was {new[name]}.")
            rolls += [faces] if faces[:2] in again else []
        why = " ".join((extras.why, *notes)).strip()[-_LONGEST_WHY:]
        return evolve(extras, why=why, rolls=tuple(rolls), rerolls=tuple(sorted(again)))


def whole_action(fight: Encounter, entry: int) -> list[Step]:
    number, action = fight.step(entry).number, list[Step]()
    for step in fight.steps_back():
        action.insert(0, step)
        if not isinstance(step.command, c.Answer):
            if any(it.number == number for it in action):
                return action
            action = []
    raise Refused("That step is no longer part of the fight.")


def faces_of(roll: e.Rolled) -> Faces:
    """The faces that would give a roll again. A die that stood in a reroll is not thrown."""
    faces = tuple(die.face for die in roll.dice if die.origin != "standing")
    return Faces(roll.key.roller, roll.key.purpose, faces)


def _typed_faces(text: str, roll: e.Rolled) -> tuple[int, ...]:
    words = text.split()
    if not (words and all(it.isascii() and it.isdecimal() and len(it) < 8 for it in words)):
        raise Refused(f"Give a number for each die of {roll.key.roller}'s {roll.title}, like 7 3.")
    return tuple(map(int, words))
