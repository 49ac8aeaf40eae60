"""Turn recorded steps into commands with every die given, so that they replay exactly."""

from collections.abc import Iterable, Iterator, Sequence
from itertools import pairwise

from attrs import evolve

from cli.exports import toml_text
from cli.table.past_steps import faces_of
from eventsrc import commands as c
from eventsrc import events as e
from eventsrc.commands.extras import Extras, Reply
from eventsrc.errors import Refused
from eventsrc.fields import CHARACTER_FIELDS, edits
from eventsrc.fields.character import OWN_TEAM
from eventsrc.fields.setting import settings_row
from eventsrc.log.entries import Step
from eventsrc.model.character import Recruit
from eventsrc.model.dice import ARC
from eventsrc.model.question import REACTIONS
from eventsrc.rules.arc.overrides import DERIVED
from eventsrc.rules.character.carry_over import with_teams

ScriptCommand = tuple[c.Command, Extras]


def commands(actions: Iterable[Sequence[Step]]) -> Iterator[tuple[Step, list[ScriptCommand]]]:
    """The commands for each step. An action is a command's step with those of its answers."""
    present = {"", ARC}
    for steps in actions:
        events = [event for step in steps for event in step.events]
        present |= {it.recruit.sheet.name for it in events if type(it) is e.CharacterAdded}
        if isinstance(steps[0].command, c.Create):
            yield steps[0], list(_scenario(steps[0]))
        else:
            yield from _action(steps, events, present)
        present -= {
            it.who for it in events if isinstance(it, e.CharacterRemoved | e.CharacterRenamed)
        }
        present |= {it.sheet.name for it in events if type(it) is e.CharacterRenamed}


def _scenario(step: Step) -> Iterator[ScriptCommand]:
    """Entry 1, as the commands that build it on an empty Battlefield."""
    create = step.command
    assert isinstance(create, c.Create)
    if create.campaign:
        raise Refused(
            "A script plays a fight again, and this is a campaign. Name one of its fights."
        )
    for name, value in settings_row(create.settings, create.bounds).items():
        text = "x".join(map(str, value)) if isinstance(value, list) else str(value)
        yield c.Configure(name, text.lower() if isinstance(value, bool) else text), Extras()
    if create.house:
        yield c.ChangeHouse(create.house), Extras()
    if create.features:
        yield c.AddFeatures(create.features), Extras()
    yield from _arrivals(step)
    paints, rolls = iter(create.paints), []
    for event in step.events:
        if isinstance(event, e.Rolled):
            rolls.append(faces_of(event))
        elif isinstance(event, e.ZonePainted):
            yield next(paints), Extras(rolls=tuple(rolls))
            rolls = []


def _action(
    steps: Sequence[Step], events: list[e.Event], present: set[str]
) -> Iterator[tuple[Step, list[ScriptCommand]]]:
    """A command and its answers, each with the dice that it rolled."""
    questions = [event.question for event in events if isinstance(event, e.QuestionAsked)]
    # Dice that the table was asked for are in the answers already.
    asked = {(question.who, question.about) for question in questions if question.kind == "roll"}
    taken = [
        Reply(event.who, event.option, event.argument)
        for step in steps
        for event in step.events[isinstance(step.command, c.Answer) :]
        if isinstance(event, e.QuestionAnswered) and not event.standing
    ]
    for step in steps:
        thrown = [faces_of(event) for event in step.events if isinstance(event, e.Rolled)]
        rolls = [faces for faces in step.extras.rolls if faces[:2] in asked]
        rolls += [it for it in thrown if it.faces and it[:2] not in asked]
        said = _without_the_absent(step.extras, present) if step.copy_of else step.extras
        answers = tuple(_used_answers(said.answers, taken))
        extras = evolve(said, rolls=tuple(rolls), answers=answers, rerolls=())
        if isinstance(step.command, c.LayMap):
            yield step, list(_map(step))
        elif isinstance(step.command, c.UpdateParty | c.EditCharacter):
            yield step, [(it, Extras()) for it in _updated(step)]
        elif isinstance(step.command, c.AddCharacters) and step.command.homebound:
            yield step, list(_brought(step, extras))
        else:
            yield step, [(step.command, extras)]


def _without_the_absent(extras: Extras, present: set[str]) -> Extras:
    """After an amendment, the extras may name someone who is no longer in the fight."""
    return evolve(
        extras,
        answers=tuple(it for it in extras.answers if it.who in present),
        bonuses=tuple(it for it in extras.bonuses if it.who in present),
    )


def _updated(step: Step) -> Iterator[c.Command]:
    """Turn an edit, or a prepared fight's update from its campaign, into the ARC's commands."""
    edit = step.command
    touched = [*edits.changed(edit.before, edit.after)] if isinstance(edit, c.EditCharacter) else []
    for event in step.events:
        match event:
            case e.CharacterRenamed():
                yield c.Set(event.who, "name", event.sheet.name)
            case e.Placed():
                yield c.Set(event.who, "at", str(event.at))
            case e.SheetChanged():
                follows = event.sheet.derived
                typed = DERIVED if event.field in follows else _as_typed(event)
                yield c.Set(event.who, event.field, typed)
                # A total that now follows the Scores again has no event of its own.
                if event.field in touched:
                    freed = [it for it in touched if it in follows and it != event.field]
                    yield from (c.Set(event.who, it, DERIVED) for it in freed)
                    touched = [it for it in touched if it not in freed]
            case e.ValueSet():
                yield c.Set(event.who, event.field, str(event.now))
            case e.ResourceChanged():
                yield c.Set(event.who, f"resources.{event.resource}", str(event.left))
            case e.ConditionGained():
                yield c.Condition(event.who, event.condition, event.gained)
            case e.ConditionLost():
                yield c.Condition(event.who, event.condition, remove=True)
                if event.stacks:
                    yield c.Condition(event.who, event.condition, len(event.stacks))


def _as_typed(event: e.SheetChanged) -> str:
    """Traits, forms and techniques are typed as TOML. Any other field is typed as it is shown."""
    value = CHARACTER_FIELDS[event.field].kind.written(getattr(event.sheet, event.field))
    rows = list(value.values()) if isinstance(value, dict) else value
    nested = isinstance(rows, list) and any(isinstance(it, dict) for it in rows)
    return toml_text.inline(value) if nested else event.now


def _map(step: Step) -> Iterator[ScriptCommand]:
    for event in step.events:
        if isinstance(event, e.BattlefieldGrew):
            yield c.Configure("size", str(event.bounds)), Extras()
        elif isinstance(event, e.Placed):
            yield c.Set(event.who, "at", str(event.at)), Extras()
        elif isinstance(event, e.FeatureAdded):
            yield c.AddFeatures((event.feature,)), Extras()


def _used_answers(ahead: Sequence[Reply], taken: list[Reply]) -> Iterator[Reply]:
    """Keep the advance answers that were used. With all dice given, an unused one is refused."""
    for reply in ahead:
        fitting = (it for it in taken if it[1:] == reply[1:] and reply.who in ("", it.who))
        if reply.option in REACTIONS:  # Reactions are declared without a question.
            yield reply
        elif found := next(fitting, None):
            taken.remove(found)
            yield found


def _arrivals(step: Step) -> Iterator[ScriptCommand]:
    """Add each character on their recorded Square, and link Minions to later Masters afterwards."""
    recruits = [event.recruit for event in step.events if isinstance(event, e.CharacterAdded)]
    recruits = with_teams(recruits)
    awaited = [new.sheet.name for new in recruits]
    orphans: list[Recruit] = []
    for new in recruits:
        awaited.remove(new.sheet.name)
        if new.sheet.minion_of in awaited:
            orphans.append(new)
            new = evolve(new, sheet=evolve(new.sheet, minion_of=""))
        yield from _added(new, Extras())
    for new in orphans:
        yield c.Set(new.sheet.name, "minion_of", new.sheet.minion_of), Extras()
    masters = {new.sheet.minion_of for new in orphans}  # Linking resets their Minions' teams.
    for new in recruits:
        if OWN_TEAM in new.defaults and new.sheet.minion_of in masters:
            yield c.Set(new.sheet.name, "team", new.sheet.team), Extras()


def _added(new: Recruit, extras: Extras) -> Iterator[ScriptCommand]:
    """Add a character under their first name, and then repeat any renames from their campaign."""
    first = evolve(new.sheet, name=new.sheet.id, former_names=())
    yield c.AddCharacters((evolve(new, sheet=first),)), extras
    for old, name in pairwise(new.sheet.names):
        yield c.Set(old, "name", name), Extras()


def _brought(step: Step, extras: Extras) -> Iterator[ScriptCommand]:
    arrived = [event.recruit for event in step.events if isinstance(event, e.CharacterAdded)]
    for new in with_teams(arrived):
        own = (it._replace(who=new.sheet.id) for it in extras.rolls if it.who == new.sheet.name)
        yield from _added(new, evolve(extras, rolls=tuple(own)))
