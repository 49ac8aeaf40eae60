"""What a character can do now. Each candidate is tried as a dry run, so no rule is repeated."""

from bisect import bisect
from collections.abc import Callable, Iterable, Iterator, Sequence
from functools import cache, cached_property, partial
from typing import NamedTuple, get_args

from attrs import Factory, evolve, frozen

from cli.table import armed, costs
from cli.table.aiming import CLIMB, place
from cli.table.candidates.candidate import Candidate, Group, Need, Sought
from cli.table.candidates.listing import candidates
from cli.table.candidates.powers import optional_traits
from cli.table.costs import Cost
from cli.table.forecasts import Figure
from cli.table.inputs import Field, option_id
from cli.table.karma_toggles import karma_toggles
from cli.table.known_state import KnownState
from cli.table.seats import Seat
from cli.table.situations import situation
from cli.table.trait_toggles import toggles
from eventsrc import commands as c
from eventsrc import events as e
from eventsrc.commands.extras import Extras, Proposal, Reaction
from eventsrc.encounter import Encounter
from eventsrc.engine.resolve import character
from eventsrc.errors import Malformed, Refused
from eventsrc.log.entries import Writer
from eventsrc.model.battlefield import Battlefield, Body
from eventsrc.model.character import Character, footprint
from eventsrc.model.rule import Rule
from eventsrc.names import counted
from eventsrc.rules.character import actions
from eventsrc.rules.geometry import occupancy
from eventsrc.rules.tables import book
from projections.sentences.buttons import offered_trait_text

Word = str | int  # What a candidate is tried with.
_NEAREST = 6  # Targets that are tried and listed. Any other can still be named.
_HIGHEST = 1_000  # Of the numbers that are tried.
# A trial stops at the first question and rolls middling dice, so it may miss these triggers.
_UNFORESEEN: dict[Group, tuple[str, ...]] = {
    "Attack": ("attack", "hit", "miss", "attacked", "rolled"),
    "Answer": ("defended", "hurt", "defeated", "rolled"),
}
# The groups of options on which a trait with each trigger is worth trying.
_COMES_WITH: dict[str, tuple[Group, ...]] = {
    **dict.fromkeys(("attack", "hit", "miss", "attacked"), ("Attack", "Profiles", "Answer")),
    **dict.fromkeys(("targeted", "defended"), ("Answer",)),
    # These come with somebody else's step, so they are offered as late reactions.
    **dict.fromkeys(("ally-attack", "ally-targeted"), ()),
    "": ("Move", "Attack", "Profiles", "Answer"),
}


@frozen
class Option:
    id: str
    who: str
    title: str
    command: c.Command | Reaction  # For display. What it `needs` stands in it, in capitals.
    group: Group
    about: str = ""
    cost: Cost = Factory(Cost)
    needs: Need = ""
    fields: tuple[Field, ...] = ()
    among: tuple[str, ...] = ()  # The nearest targets that the rules allow.
    range: tuple[int, int] | None = None  # Of the numbers that they allow.
    trait: str = ""  # For a reaction that is a trait: the name of the toggle for the same trait.
    needs_leave: bool = False  # For a late reaction: the seat must ask the ARC.
    reacts_to: int = 0  # For a late reaction, the first number of the action.


@frozen
class Unavailable:
    """Something that a character has, and could do if they were nearer or had more Ki."""

    id: str
    who: str
    title: str
    group: Group
    reason: str


class Offer(NamedTuple):
    options: list[Option]
    unavailable: list[Unavailable]
    situation: list[Figure]


def offer(fight: Encounter, known: KnownState, named: str = "") -> Offer:
    """The answers to an open question, or else what the seat's characters can do."""
    found, unavailable = [], []
    for who in _choosers(known.seat, known.state, named):
        trial = _Trial(fight, known, who)
        own = (option for it in candidates(known.state, who) if (option := trial.option(it)))
        # The role decides whether a waiver covers an answer.
        with fight.crediting(Writer(fight.author, known.seat.role)):
            found += sorted(own, key=lambda option: get_args(Group).index(option.group))
        unavailable += trial.unavailable
    return Offer(found, unavailable, situation(fight, known) if found else [])


def optional_texts(state: Battlefield, who: Character) -> dict[str, str]:
    names = (it.name for it in optional_traits(who, book.of(state)))
    return {it: offered_trait_text(state, who, it, on_demand=False) for it in names}


def _choosers(seat: Seat, state: Battlefield, named: str) -> list[Character]:
    names: Iterable[str] = state.acting if seat.is_arc else sorted(seat.characters)
    if named:
        names = [character(named, state)]
    if state.question:
        names = [state.question.who] if not named or state.question.who in names else []
    return [state.characters[n] for n in names if n in state.characters and seat.plays(n)]


class _Trial:
    def __init__(self, fight: Encounter, known: KnownState, who: Character) -> None:
        self._attempt, self._state, self._who = fight.trials(known.supposed), known.state, who
        self._optional, self._about = (
            optional_traits(who, book.of(known.state)),
            optional_texts(known.supposed, who),
        )
        self._found: dict[str, Option] = {}  # By the candidate's key.
        self._try = cache(partial(_outcome, fight.trials(known.supposed, until_the_dice=True), who))
        self._limits: dict[type, int] = {}  # The last that was found for each kind of command.
        self._nearest = cache(partial(_nearest_first, known.state, who))
        self._may_act = actions.might_have_an_action(known.supposed, who)
        self._masked = known.secrets.throughout
        self.unavailable: list[Unavailable] = []

    def option(self, it: Candidate) -> Option | None:
        if it.standard and not self._may_act:
            return None
        if it.needs == "faces":  # They cost nothing, and cannot be tried before they are rolled.
            return self._bare(it, c.Answer("FACES"))
        words, name = self._words(it), self._who.name
        if not (allowed := self._allowed(it, words)):
            if reason := self._lack(it, words):
                key = option_id("do", name, it.key)
                self.unavailable.append(Unavailable(key, name, it.title, it.group, reason))
            return None
        shown = it.make(it.needs.upper())
        word, cost = next(iter(allowed.items()))
        fields = [field for field in it.fields if field != CLIMB or self._flies]
        fields = [field for field in fields if field != armed.CALLED and field.name != armed.AIM]
        if ways := [(w, _priced(title, allowed[w])) for w, title in it.ways if w in allowed]:
            fields.insert(0, it.way._replace(choices=tuple(ways)))
        among = tuple(map(str, allowed)) if it.needs == "target" or it.aims else ()
        if (like := self._found.get(it.like)) and word in like.among:
            among = like.among
            fields += [field for field in like.fields if field.kind == "toggle"]
            fields = [field for field in fields if field != armed.CALLED]
        else:
            fields += self._traits(it, it.make(word))
        if armed.CALLED in it.fields and self._calls(it, word):
            fields += (armed.CALLED, *armed.aim_fields(self._state, among))
        fields += karma_toggles(self._who, shown).values()
        span = (it.least, self._most(it)) if it.needs == "number" else None
        self._found[it.key] = evolve(
            self._bare(it, shown), cost=cost, fields=tuple(fields), among=among, range=span
        )
        return self._found[it.key]

    def _bare(self, it: Candidate, shown: c.Command) -> Option:
        name = self._who.name
        key = option_id("do", name, it.key)
        return Option(key, name, it.title, shown, it.group, it.description, needs=it.needs)

    def _allowed(self, it: Candidate, words: Sequence[Word]) -> dict[Word, Cost]:
        if it.alike and words:
            cost = self._cost(it.make(words[0]))
            return dict.fromkeys(words, cost) if cost else {}
        allowed = {}
        for word in words:
            outcome = self._try(it.make(word))
            if isinstance(outcome, Cost):
                allowed[word] = outcome
            elif outcome and outcome.rule == Rule.TURNS:
                break  # It is no more their turn with another target.
        return allowed

    def _lack(self, it: Candidate, words: Iterable[Word]) -> str:
        """Why the nearest foe or the least amount was refused, if for reach, Ki or hiding."""
        word = min(words, key=self._state.features.__contains__, default=None)
        if word is None or not isinstance(refusal := self._try(it.make(word)), Refused):
            return ""
        if refusal.rule in (Rule.KI, Rule.HIDDEN):
            return self._masked(refusal.reason)
        if refusal.rule == Rule.RANGE:
            if word not in self._state.characters and word not in self._state.features:
                return self._masked(refusal.reason)
            far = occupancy.apart(self._state, self._who, self._state.body(str(word)))
            return f"Out of reach: {word} is {counted(far, 'Square')} away."
        return ""

    def _words(self, it: Candidate) -> Sequence[Word]:
        state, who = self._state, self._who
        if it.trying:
            return it.trying
        if it.ways:
            return [word for word, _ in it.ways]
        if it.needs == "number":
            return [it.least]
        if not (it.needs == "target" or it.aims):
            return [_sample(state, who, it.needs)]
        found = self._nearest(it.on)
        hiders = [body for body in found if isinstance(body, Character) and body.hides_from(who)]
        words = [body.name for body in found if body not in hiders]
        # One who is Hidden is no target, but an area can still be aimed at their Square.
        words += (
            place(state, body.at) if it.needs == "square" and body.at else body.name
            for body in hiders
        )
        return words[: 1 if it.like else _NEAREST]

    @cached_property
    def _flies(self) -> bool:
        name = self._who.name
        return any(map(self._cost, (c.Move(name, up=1), c.Move(name, down=1))))

    def _calls(self, it: Candidate, target: Word) -> bool:
        """Whether it could be a Called Shot. No Profile can be, if the plain attack cannot."""
        if (like := self._found.get(it.like)) and armed.CALLED not in like.fields:
            return False
        return bool(self._cost(it.make(target, called=True)))

    def _most(self, it: Candidate) -> int:
        """The largest number that is allowed. Most are small, so a search begins low."""

        def refused(number: int) -> bool:
            return not self._cost(it.make(number))

        kind = type(it.make(it.least))
        # Empower is tried for each ally, and mostly has the same limit for all.
        if (most := self._limits.get(kind)) and refused(most + 1) and not refused(most):
            return most
        low, high = it.least, it.least + 1
        while high < _HIGHEST and not refused(high):
            low, high = high, min(4 * high, _HIGHEST)
        self._limits[kind] = low + bisect(range(low + 1, high), False, key=refused)
        return self._limits[kind]

    def _traits(self, it: Candidate, command: c.Command) -> Iterator[Field]:
        """The optional ones that can be paid for, and have a chance to act."""
        name, question = self._who.name, self._state.question
        later = () if question and question.kind != "defence" else _UNFORESEEN.get(it.group, ())
        for trait in self._optional:
            rows = (row for row in self._who.sheet.every_trait if row.name == trait.name)
            whens = {trait.when, *(row.when for row in rows if row.optional or row.grant)}
            if not any(it.group in _COMES_WITH.get(when, (it.group,)) for when in whens):
                continue
            offered = toggles(self._state, self._who, trait)
            try:  # It is played whole, since a trait may act after a roll.
                events = self._attempt(Proposal(command, Extras(traits=(next(iter(offered)),))))
            except (Refused, Malformed):
                continue
            used = ((on.who, on.trait) for on in events if isinstance(on, e.TraitUsed))
            if whens.intersection(later) or (name, trait.name) in used:
                yield from (it._replace(about=self._about[trait.name]) for it in offered.values())

    def _cost(self, command: c.Command) -> Cost | None:
        return outcome if isinstance(outcome := self._try(command), Cost) else None


def _outcome(
    attempt: Callable[[Proposal], list[e.Event]], who: Character, command: c.Command
) -> Cost | Refused | None:
    """What a command costs, or why it is refused. None means that it makes no sense here."""
    try:
        return costs.ahead(who.name, attempt(Proposal(command)))
    except Refused as refusal:
        return refusal.with_traceback(None)  # Or it keeps the whole Scene.
    except Malformed:
        return None


def _nearest_first(state: Battlefield, who: Character, sought: tuple[Sought, ...]) -> list[Body]:
    found: list[Body] = [
        other
        for other in state.standing()
        if other is not who and ("allies" if who.is_ally(other) else "foes") in sought
    ]
    if "fallen" in sought:
        down = (other for other in state.characters.values() if other.status == "defeated")
        found += (other for other in down if who.is_ally(other))
    found += state.features.values() if "features" in sought else ()
    return sorted(found, key=partial(occupancy.apart, state, who))


def _priced(title: str, cost: Cost) -> str:
    return f"{title} ({cost.ki} Ki)" if cost.ki else title


def _sample(state: Battlefield, who: Character, needs: Need) -> str:
    """The value that is likeliest to be allowed. If it is refused, the option is left out."""
    if needs == "square" and who.at:
        squares = occupancy.rings(who.at, state.bounds)
        taken = occupancy.filled(state, range(who.verticality, who.verticality + 1), who.name)
        for square in squares:
            body = footprint(square, who.size)
            fits = all(state.bounds.holds(it) and it not in taken for it in body.squares())
            if fits and square != who.at:
                return f"@{square.x},{square.y}"
    return needs
