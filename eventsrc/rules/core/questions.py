"""Questions and their replies: declared ahead, standing, or given in a later step."""

from collections.abc import Collection

from eventsrc.commands.extras import Call, Reply
from eventsrc.errors import Malformed, Refused
from eventsrc.events import QuestionAnswered, QuestionAsked
from eventsrc.model.battlefield import Battlefield
from eventsrc.model.character import Character
from eventsrc.model.question import OPTIONS, Question
from eventsrc.model.rule import Rule
from eventsrc.model.terms import Working
from eventsrc.names import folded, listed, quoted, titled
from eventsrc.rules.core.scene import Futile, Scene, Vet
from eventsrc.worded import Worded, plainly

_TAKES = {
    "duel": " (a Counter Action, against 2 Energy Charges or a wager of 10(bT))",
    "power-flare": " (a Counter Action, and an Energy or Magic attack)",
    "cross-counter": " (a Counter Action, and an attack that reaches)",
}


class Awaiting(Exception):
    """A question has no answer yet, so the step ends here."""


def ask(scene: Scene, question: Question, vet: Vet | None) -> Reply:
    who = scene.state.characters[question.who]
    ahead = _take_ahead(scene, question)
    if ahead and not _is_usable(scene, question, ahead, vet):
        scene.dropped.append(ahead)
        ahead = None
    if ahead is None and question.kind != "roll":
        if standing := _standing(who, question):
            answered = QuestionAnswered(who.name, question.kind, standing, standing=True)
            scene.emit(answered, Rule.QUESTION)
            return Reply(who.name, standing)
        if _is_passed_over(scene.state, who, question):
            _pass_over(scene, question)
            return Reply(who.name, OPTIONS[question.kind][0])
        if scene.supposing and scene.given_to(who.name, question.topic) is None:
            return _suppose(scene, question)
    source = scene.latest_roll.source if question.kind == "roll" else ""
    scene.emit(QuestionAsked(question, source), Rule.QUESTION)
    reply, cost = (ahead, 0) if ahead else _take_given(scene, question)
    with scene.carrying_out(who.name, reply.option):
        _check_option(scene, question, reply)
    answered = QuestionAnswered(who.name, question.kind, reply.option, reply.argument)
    with scene.because(answered, Rule.QUESTION):
        scene.pay(who, Working.of(cost, "stated cost", who.name, Rule.OVERRIDE))
    if not ahead:
        scene.check_calls()
    return reply


def has_a_say(scene: Scene, question: Question) -> bool:
    """Whether this question could come to anything but its first option."""
    who, choices = scene.state.characters[question.who], question.options[1:]
    if scene.seek(who.name, *choices):
        return True
    if standing := next((o for o in who.sheet.always if o in question.options), None):
        return standing in choices
    if _would_ask(scene.state, who):
        return bool(choices)
    _pass_over(scene, question)
    return False


def answered_ahead(scene: Scene, who: str, option: str) -> bool:
    return any(reply.who == who for reply in scene.seek(who, option))


def declared(
    scene: Scene,
    who: Character,
    *options: str,
    about: Collection[str] = (),
    futile: Futile | None = None,
) -> Reply | None:
    """Find a reaction that they declared. If it has an argument, it must be in `about`."""

    def fits(reply: Reply) -> bool:
        return not (about and reply.argument) or folded(reply.argument) in about

    def is_futile(reply: Reply) -> object:
        return not fits(reply) or (futile and futile(reply))

    for reply in scene.seek(who.name, *options, futile=is_futile):
        if reply.who == who.name and fits(reply):
            return reply
    return None


def never_answers(state: Battlefield, who: Character) -> bool:
    """Whether they take the first option of a question, unless they declare another."""
    return not (who.sheet.always or _would_ask(state, who))


def use_reaction(scene: Scene, reply: Reply, hindrance: str = "") -> bool:
    """Use up a declared reaction, or set it aside if it is hindered and not forced."""
    with scene.carrying_out(reply.who, reply.option):
        forced = scene.forced
        if forced:
            scene.require(not hindrance, Rule.ACTIONS, hindrance)
    if hindrance and not forced:
        named = f"{reply.who}'s {titled(reply.option)}"
        scene.set_aside(Call(reply.who, reply.option), named, hindrance)
        return False
    scene.ahead.remove(reply)
    return True


def _standing(who: Character, question: Question) -> str:
    chosen = (it for it in who.sheet.always if it in question.allowed and question.is_a_choice)
    return next(chosen, "")


def _is_passed_over(state: Battlefield, who: Character, question: Question) -> bool:
    return not (question.is_a_choice and _would_ask(state, who, question.kind))


def _would_ask(state: Battlefield, who: Character, kind: str = "") -> bool:
    if who.sheet.hidden:  # The wait for an answer would give them away.
        return False
    settings = state.settings
    worth_it = kind == "wager" and settings.quick_turns  # Quick play still stops for a Duel.
    by_default = "decline" if who.sheet.minion_of else "ask" if worth_it else settings.reactions
    return state.started and (who.sheet.reactions or by_default) == "ask"


def _pass_over(scene: Scene, question: Question) -> None:
    """Point out a chance to Exploit, which is easy to miss in quick play or for the hidden."""
    hidden = scene.state.characters[question.who].sheet.hidden
    if (hidden or scene.state.settings.quick_turns) and "exploit" in question.options:
        scene.remind(
            Worded(
                f"{question.who} is provoked. To hit back: react {quoted(question.who)} exploit",
                plain=f"{question.who} is provoked, and may still hit back with an Exploit.",
            )
        )


def _suppose(scene: Scene, question: Question) -> Reply:
    """Assume the default answer in a dry run, so that the rest of the step can be shown."""
    first, *others = question.options
    supposed = f"'{first}'. --answer tries {listed(others, 'or')}" if others else f"no {first}"
    asked = f"{question.who} would be asked, and this supposes"
    plain = f"{asked} {'' if others else 'no '}{titled(first)}."
    scene.remind(Worded(f"{asked} {supposed}.", plain))
    return Reply(question.who, first)


def _check_option(scene: Scene, question: Question, reply: Reply) -> None:
    scene.require(
        reply.option in question.allowed,
        Rule.QUESTION,
        f"{question.who} lacks what '{reply.option}' takes{_TAKES.get(reply.option, '')}, and "
        f"can only choose {listed(question.allowed, 'or')}.",
    )


def _is_usable(scene: Scene, question: Question, ahead: Reply, vet: Vet | None) -> bool:
    if not scene.engine_has_rolled:
        return True
    scene.probing = True
    try:
        with scene.carrying_out(question.who, ahead.option):
            _check_option(scene, question, ahead)
            if vet:
                vet(ahead)
    except (Malformed, Refused) as error:
        named = Worded(f"--answer {ahead.option}", plain=f"{question.who}'s {titled(ahead.option)}")
        why = Worded(error.worded(""), plain=plainly(error.reason))
        scene.set_aside(Call(ahead.who, ahead.option), named, why)
        return False
    finally:
        scene.probing = False
    return True


def _take_ahead(scene: Scene, question: Question) -> Reply | None:
    options = OPTIONS[question.kind]

    def futile(reply: Reply) -> bool:
        who = scene.state.characters[question.who]
        default = options[0] if _is_passed_over(scene.state, who, question) else ""
        taken_anyway = _standing(who, question) or default
        return reply.option not in question.allowed or reply.option == taken_anyway

    fitting = scene.seek(question.who, *options, futile=futile)
    named = [reply for reply in fitting if reply.who == question.who]
    unnamed = [reply for reply in fitting if not reply.who and question.is_a_choice]
    reply = next(iter(named + unnamed), None)
    if reply:
        scene.ahead.remove(reply)
    return reply


def _take_given(scene: Scene, question: Question) -> tuple[Reply, int]:
    number = scene.given_to(question.who, question.topic)
    if number is None:
        raise Awaiting
    answer, extras, *_ = scene.answers.pop(number)
    scene.cuts.append((number, len(scene.events)))
    # Apply its extras only now, so that they cannot change what came before the question.
    scene.add_extras(extras)
    return Reply(answer.who, answer.option, answer.argument), answer.cost
