"""A character's numbers at one moment: the sheet, with every row that bears on it as a term."""

from functools import lru_cache
from typing import NamedTuple

from eventsrc.model import attributes
from eventsrc.model.amounts import Quantity
from eventsrc.model.battlefield import Battlefield
from eventsrc.model.character import STANDING, Character
from eventsrc.model.effects import Effect
from eventsrc.model.gear import Gear
from eventsrc.model.terms import NOTHING, Working
from eventsrc.names import titled
from eventsrc.rules.tables import (
    bases,
    book,
    gear_rows,
    layers,
    modifiers,
    situation,
    sources,
    stat_names,
)
from eventsrc.rules.tables.circumstances import Circumstances
from eventsrc.rules.tables.modifiers import Row
from eventsrc.rules.tables.moment import NO_MOMENT, Held, Moment
from eventsrc.rules.tables.stat_names import COMBAT_ROLLS, MODIFIERS, ON_THE_SHEET

_FROM_NOTHING = frozenset(stat_names.ADJUSTMENTS) - {"regain"}
_COSTS = ("attack_cost", "guard_cost")
SIZED = ("speed", "boosted_speed", "defense", "soak")  # What a Size Category changes.


class Contribution(NamedTuple):
    """One amount that bears on a stat."""

    label: str
    rule: str
    amount: Quantity
    times: int = 1
    house: str = ""
    gear: str = ""  # The piece whose row it is.


class Numbers:
    """Computes stats: tier, then Attribute Modifiers, then additions, doubling and halving."""

    def __init__(
        self,
        state: Battlefield,
        who: Character,
        moment: Moment = NO_MOMENT,
        roll: str = "",
        against: str = "",
    ) -> None:
        self.state, self.who, self.moment = state, who, moment
        self._roll, self.against = roll, against
        self._measuring = 0
        self.house_rules: tuple[str, ...] = ()  # Those whose rows its answers have used so far.
        self._rows, self._switches = sources.of(book.of(state), who, moment)

    @property
    def changes_the_die(self) -> bool:
        return not self._rows.keys().isdisjoint(stat_names.OF_DICE)

    def value(self, stat: str) -> int:
        if stat in _FROM_NOTHING and stat not in self._rows:
            return 0
        return self.working(stat).total

    def working(self, stat: str, setting: situation.Setting | None = None) -> Working:
        """A stat, or the flat part of a roll, in the worst of the lights that are on the body."""
        if stat in STANDING:
            return self.who.standing(stat)
        if stat in MODIFIERS:
            return self.adjusted(bases.modifier(self.who, MODIFIERS[stat]), stat)
        if stat in _FROM_NOTHING:
            return self.adjusted(NOTHING, stat)
        setting = setting or situation.setting(self.state, self.who, self.against)
        rows = [*situation.rows(self.state, self.who, self.switched), *setting.rows]
        if self.who.effects and self.moment.other(self.who.name) in self.who.hidden_from:
            rows.append(modifiers.HIDDEN)
        if self.who.sheet.gear and stat in COMBAT_ROLLS:
            rows += layers.penalties(
                self.who, lambda piece: self.switched_for(piece, "no-apparel-penalty")
            )
        blinded = self._switches and self.switched("blinded")
        lights = ["blinding"] if blinded else setting.lights
        if lights == ["normal"]:
            return self._under(rows, stat)
        found = (self._under([*rows, modifiers.LIGHTS[name]], stat) for name in lights)
        return min(found, key=lambda it: it.total)

    def adjusted(self, total: Working, stat: str, around: list[Row] | None = None) -> Working:
        """Apply every change to `stat` to a total that a rule supplies."""
        if around is None and stat not in self._rows:
            return total
        if not (found := (around or self._rows) and self.contributions(stat, around)):
            return total.at_least_zero() if stat in ON_THE_SHEET else total
        for it in found:
            if not (it.amount.multiplies or it.amount.sides):
                total += self.term(it, cost=stat in _COSTS)
        if stat in ON_THE_SHEET:
            total = total.at_least_zero()
        factors = [it for it in found if it.amount.multiplies]
        for it in factors and sorted(factors, key=lambda it: it.amount.applied_to(100) < 100):
            if (now := total.total) > 0:
                more = it.amount.applied_to(now, it.times) - now
                total = total.plus(
                    more, _factor_label(stat, it), self.who.name, it.rule, house=it.house
                )
        return total

    def dice(self, stat: str) -> list[tuple[str, Quantity]]:
        """List the dice that a roll gains or loses, scaled and labelled with their source."""
        return [
            (it.label, Quantity(self.measure(it.amount, it.times), it.amount.sides))
            for it in self.contributions(stat, dice=True)
        ]

    def switched(self, switch: str) -> Row | None:
        """Return whatever turns this switch on, if anything does."""
        for source in self._switches.get(switch, ()):
            if isinstance(source, Effect):
                return Row(source.name, source.rule)
            if self.times(source):
                self._rely_on(source.house)
                return Row(source.label, source.rule, house=source.house)
        return None

    def switched_for(self, piece: Gear, switch: str) -> bool:
        """Whether a switch is on for one piece of Apparel: by its own rows, or by its wearer's."""
        own = (it for it in gear_rows.of_piece(piece) if switch in it.trait.switch)
        always = (it for it in own if not (it.trait.when or it.trait.optional))
        return any(
            isinstance(it, Effect) or (self._bears_on(piece, it.gear) and self.times(it))
            for it in (*always, *self._switches.get(switch, ()))
        )

    def apparel_bonus(self, piece: Gear | None) -> int:
        """Work out a piece's Apparel Bonus, with the rows that change it."""
        if piece is None:
            return 0
        total = layers.plain_bonus(self.who, piece)
        if "apparel_bonus" not in self._rows or self._measuring > 1:
            return total
        self._measuring += 1
        try:
            found = self.contributions("apparel_bonus")
            for it in sorted(found, key=lambda it: it.amount.multiplies):
                if not self._bears_on(piece, it.gear):
                    continue
                if it.amount.multiplies:
                    total = it.amount.applied_to(total, it.times)
                else:
                    total += self.term(it).total
        finally:
            self._measuring -= 1
        return max(0, total)

    def _bears_on(self, piece: Gear, source: str) -> bool:
        """A row of one piece of Apparel is about that piece, and any other row about them all."""
        return layers.named(self.who.sheet.gear, source) in (None, piece)

    def times(self, held: Held) -> int:
        if not (held.trait.tests or held.trait.per):
            return 1
        now = Circumstances(self.state, self.who, self.moment, self._roll, self.measure)
        return now.times(held)

    def contributions(
        self, stat: str, around: list[Row] | None = None, *, dice: bool = False
    ) -> list[Contribution]:
        names, found = (stat, *stat_names.kinds_of(stat)), []
        for name in names:
            for source, amount in self._rows.get(name, ()):
                if dice and not amount.sides:
                    continue
                if isinstance(source, Effect):
                    found.append(self._of_effect(source, amount))
                elif times := self.times(source):
                    self._rely_on(source.house)
                    found.append(
                        Contribution(
                            source.label, source.rule, amount, times, source.house, source.gear
                        )
                    )
        if stat in ("speed", "boosted_speed") and not dice and self.who.effects:
            found += self._high_speed_once()
        for row in around or ():
            for name, amount in row.mods:
                if name in names:
                    found.append(Contribution(row.label, row.rule, amount, row.times, row.house))
        return found

    def term(self, contribution: Contribution, *, cost: bool = False) -> Working:
        """Scale an amount into a term. A cost in (T) never uses more than the base tier."""
        units = self._units(contribution.amount.unit, contribution.gear)
        if cost and contribution.amount.unit == "T":
            units = min(units, self.who.base_tier)
        return _term(contribution, units, self.who.name)

    def measure(self, amount: Quantity, times: int = 1) -> int:
        """Evaluate an amount. For dice, return the number of dice."""
        return amount.of(self._units(amount.unit) * times)

    def _rely_on(self, house_rule: str) -> None:
        if house_rule and house_rule not in self.house_rules:
            self.house_rules += (house_rule,)

    def _units(self, unit: str, piece: str = "") -> int:
        who = self.who
        match unit:
            case "":
                return 1
            case "T":
                return who.tier
            case "bT":
                return who.base_tier
            case "life" | "ki":
                return max(0, int(getattr(who, unit)))
            case "apparel_bonus":
                gear = who.sheet.gear
                return self.apparel_bonus(layers.named(gear, piece) or layers.top(gear))
            case "power_level":
                return who.sheet.power_level
            case "requires_tier":
                return max([1, *(form.requires_tier for form in who.forms)])
            case "personality_mod" | "scholarship_mod":
                return dict(who.sheet.scores).get(unit.removesuffix("_mod"), 0)
            case "damage_mod":
                unit = f"{bases.damage_attribute(who, self.moment)}_mod"
        # Use the sheet's value to break the cycle when a stat is scaled, even indirectly, by
        # itself.
        if self._measuring > 1:
            return bases.bare(who, unit)
        self._measuring += 1
        try:
            return self.value(unit)
        finally:
            self._measuring -= 1

    def _high_speed_once(self) -> list[Contribution]:
        """With High Speed on two Transformations, take back the lower Agility bonus."""
        fast = [it for it in self.who.effects if it.form and it.form.has("high-speed")]
        if len(fast) < 2:
            return []
        agility = [it for it in self._rows.get("agility_mod", ()) if not it[1].multiplies]
        bonuses = [[self._of_effect(own, it) for by, it in agility if by is own] for own in fast]
        lower = min(bonuses, key=lambda own: sum(self.measure(it.amount) for it in own))
        return [
            Contribution(
                f"{label}, the lower High Speed", rule, amount._replace(number=-amount.number)
            )
            for label, rule, amount, *_ in lower
        ]

    def _of_effect(self, effect: Effect, amount: Quantity) -> Contribution:
        who, form = self.who, effect.form
        weak = form and form.has("weakening") and who.ki * 4 < who.max_ki
        if weak and amount.number > 0 and not amount.multiplies:
            halved = amount._replace(over=amount.over * 2)
            return Contribution(f"{effect.name}, Weakening", effect.rule, halved)
        return Contribution(effect.name, effect.rule, amount)

    def _under(self, around: list[Row], stat: str, *, by_score: bool = False) -> Working:
        """Work out a stat. `by_score` skips Modifier bonuses, for saves, skills and Initiative."""
        total, parts = bases.base(self.who, stat, self.moment)
        for part in parts:
            total += self._under(around, part, by_score=stat not in COMBAT_ROLLS)
        if stat in attributes.FED_BY and not by_score and (self._rows or self.who.effects):
            total += self._from_attributes(stat)
        return self.adjusted(total, stat, around)

    def _from_attributes(self, stat: str) -> Working:
        """Return the change from Modifiers and size, which also applies to a given total."""
        who, found = self.who, NOTHING
        feeding = attributes.FED_BY[stat]
        if stat == "wound":
            feeding = (bases.damage_attribute(who, self.moment),)
        raised = [name for name in feeding if f"{name}_mod" in self._rows]
        if not (raised or (stat in SIZED and who.effects)):
            return found
        build = bases.build(who, feeding)
        for name in raised:
            for term in self.adjusted(bases.modifier(who, name), f"{name}_mod").terms[1:]:
                was, mod = build.working(stat).total, build.attributes[name] + term.amount
                build = build._replace(attributes={**build.attributes, name: mod})
                label = f"{titled(name)} Mod {term.amount:+} from {term.label}"
                more = build.working(stat).total - was
                found = found.plus(more, label, who.name, term.rule, term.stat)
        if stat in SIZED:
            now = build._replace(size=bases.size_category(who), tier=who.tier)
            more = now.working(stat).total - build.working(stat).total
            found = found.plus(
                more, f"{titled(now.size)} at tier {now.tier}", who.name, stat="tier"
            )
        return found


@lru_cache(maxsize=4096)
def _term(contribution: Contribution, units: int, whose: str) -> Working:
    label, rule, amount, times, house, _ = contribution
    each = ""
    if amount.unit in ("T", "bT") and amount.over == 1:
        tier = "tier" if amount.unit == "T" else "base tier"
        each = f"{abs(amount.number)} x {tier} {units}" if units > 1 else ""
    elif amount.unit:
        each = _share_text(amount, units)
    if times != 1 and amount.over > 1:
        each = f"{times} x {each or f'{abs(amount.number)} / {amount.over}'}"
    elif times != 1:
        each = f"{times} at {each or abs(amount.of(units))} each"
    stat = {"T": "tier", "bT": "base_tier"}.get(amount.unit, amount.unit)
    label = modifiers.worked(label, each)
    return NOTHING.plus(amount.of(units * times), label, whose, rule, stat, house)


def _share_text(amount: Quantity, units: int) -> str:
    unit = {"T": "tier", "bT": "base tier", "max_life": "Maximum Life", "max_ki": "Maximum Ki"}
    number = "" if abs(amount.number) == 1 else f"{abs(amount.number)} x "
    over = f" / {amount.over}{', rounded up' if amount.up else ''}" if amount.over > 1 else ""
    return f"{number}{unit.get(amount.unit) or titled(amount.unit)} {units}{over}"


def _factor_label(stat: str, contribution: Contribution) -> str:
    left = contribution.amount.applied_to(100, contribution.times)
    verb = {50: "halved", 200: "doubled"}.get(left, "cut" if left < 100 else f"x {left / 100:g}")
    return f"{titled(stat)} {verb} by {contribution.label}"
