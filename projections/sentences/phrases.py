"""The phrase for each word of the traits' vocabulary. A test fails if a word has none.

Phrases speak to the trait's holder as "you", and are reworded when they are about someone else.
`{}` stands for the row's own words or amount.
"""

from eventsrc.model.dice import SAVES, SKILLS
from eventsrc.names import titled
from eventsrc.rules.tables.stat_names import MODIFIERS, ON_THE_SHEET

TRIGGERS = {
    "use": "on demand",
    "fight-start": "when the fight starts",
    "round-start": "at the start of each round",
    "turn-start": "at the start of your turn",
    "turn-end": "at the end of your turn",
    "maneuver": "when you use a maneuver",
    "rolled": "when you roll",
    "attack": "when you attack",
    "targeted": "when you are attacked",
    "miss": "when you miss",
    "hit": "when you hit",
    "defended": "after an attack on you",
    "attacked": "after your attack",
    "hurt": "when you lose Life",
    "threshold": "when you fall through a Health Threshold",
    "transformed": "when you transform",
    "ally-attack": "when an ally attacks",
    "ally-targeted": "when an ally is attacked",
    "ally-hurt": "when an ally loses Life",
    "defeated": "when you would be Defeated",
    "fight-end": "when the fight ends",
    "equipped": "when you draw or put on gear",
    "unequipped": "when you stow or take off gear",
    "begins": "when it begins",
    "ends": "when it ends",
}
# A trigger that reads better with one of its tests inside it. "" is a trait that is always on.
TRIGGERS_WITH = {
    ("maneuver", "maneuver"): "when you use {}",
    ("rolled", "roll"): "when you make {}",
    ("", "roll"): "on {}",
}
# What the other party is called at each trigger. At any other they are "your opponent".
OTHER_PARTY = {
    **dict.fromkeys(("use", "attack", "miss", "hit", "attacked", "ally-attack"), "the target"),
    **dict.fromkeys(("targeted", "defended", "ally-targeted"), "the attacker"),
}
# A duration that is given outside a roll or an attack waits for the next one.
NEXT = {"roll": "for the next roll", "attack": "for the next attack"}

# Tests that take words. A key like "outcome:hit" is for that word, and "marked:true" for no word.
TESTS = {
    "foundation": "the attack is {}",
    "profile": "the attack's Profile is {}",
    "technique": "the attack is {}",
    "kind:basic": "it is a Basic Attack",
    "kind:signature": "it is a Signature Technique",
    "kind:ultimate": "it is an Ultimate",
    "kind:area": "it is an Area Attack",
    "kind:counter": "it is a counterattack",
    "kind:cross-counter": "it is a Cross Counter",
    "kind:exploit": "it is an Exploit",
    "kind:past-speed": "you charge further than your Normal Speed",
    "kind:armed": "it is an Armed attack",
    "kind:called": "it is a Called Shot",
    "kind:granted": "it is the attack that this grants",
    "kind:thrown": "it is a thrown attack",
    "category": "the attack is {}",
    "role:attacker": "you are attacking",
    "role:target": "you are being attacked",
    "defence": "the defence is {}",
    "outcome:hit": "the attack hits",
    "outcome:miss": "the attack misses",
    "outcome:damage": "the attack deals Damage",
    "outcome:threshold": "the Damage crosses a Health Threshold",
    "outcome:defeat": "it ends in a Defeat",
    "outcome:critical": "the roll is a Critical",
    "outcome:botch": "the roll is a Botch",
    "outcome:pass": "the roll succeeds",
    "outcome:fail": "the roll fails",
    "outcome:higher": "you go on to a higher Transformation",
    "maneuver": "you use {}",
    "roll": "it is {}",
    "range:melee": "you are in Melee Range",
    "range:short": "you are between Melee and Long Range",
    "range:long": "you are at Long Range",
    "round:even": "the round is even",
    "round:odd": "the round is odd",
    **{f"round:every-{n}": f"the round is a multiple of {n}" for n in range(2, 11)},
    "threshold": "you are {} or worse",
    "threshold:critical": "you are Critical",
    "threshold:true": "you are below a Health Threshold",
    "has": "you have {}",
    "transformed": "you are in {}",
    "transformed:true": "you are transformed",
    "transformed:form": "you are in a Form",
    "transformed:enhancement": "you are in an Enhancement",
    "marked": "you have marked them with {}",
    "marked:true": "you have marked them",
    "ally:true": "they are your ally",
    "grappling:true": "you hold someone in a Grapple",
    "has:grapple": "you are in a Grapple",
    "adjacent:true": "you are next to them",
    "engaged:true": "you are in an Opponent's Melee Range",
    "place": "your surroundings are {}",
    "flight:true": "the Flight rules are in use",
}
# Tests that compare a number. `{}` is like "2 or more".
COMPARED = {
    "natural": "the Natural Result is {}",
    "wager": "the Ki Wager is {}",
    "charges": "the attack's Energy Charges are {}",
    "range": "the distance in Squares is {}",
    "round": "the round is {}",
    "level": "its level is {}",
    "grade": "its Grade is {}",
    "life": "your Life is {}",
    "ki": "your Ki is {}",
    "tier": "your Tier of Power is {}",
    "stacks": "you have {}",
}
COMPARISONS = {
    ">=": "at least {}",
    "<=": "at most {}",
    ">": "more than {}",
    "<": "less than {}",
    "=": "exactly {}",
}

DURATIONS = {
    "roll": "for that roll",
    "attack": "for that attack",
    "turn": "for this turn",
    "round": "for this round",
    "until-turn": "until your next turn starts",
    "next-turn": "until your next turn ends",
    "until-their-turn": "until their next turn starts",
    "their-next-turn": "until their next turn ends",
    "form": "while you stay transformed",
    "fight": "for the rest of the fight",
}
# How long a change lasts if its row does not say. One in a roll or an attack needs no telling.
USUALLY_LASTS = {
    **dict.fromkeys(("fight-start", "threshold", "defeated"), "fight"),
    **dict.fromkeys(("use", "turn-start", "attacked", "equipped", "unequipped"), "turn"),
    **dict.fromkeys(("round-start", "hurt", "ally-hurt"), "round"),
    "turn-end": "until-turn",
    "transformed": "form",
    "begins": "form",
}

# Things that are counted, paid or gained. "(s)" is dropped for one of them.
COUNTS = {
    "life": "Life",
    "ki": "Ki",
    "capacity": "Capacity",
    "actions": "Action(s)",
    "counters": "Counter Action(s)",
    "charges": "Energy Charge(s)",
    "power": "stack(s) of Power",
    "holding-back": "stack(s) of Holding Back",
    "thresholds": "Health Threshold(s) crossed",
    "attacks": "attack(s) made this round",
    "level": "level(s)",
    "grade": "Grade(s)",
    "wager": "Ki wagered",
    "extra-targets": "target(s) after the first",
}

# What follows an amount, as in "+4 Soak".
STATS = {
    **ON_THE_SHEET,
    **{it: titled(it) for it in ("strike", "dodge", "parry", "wound", "initiative", *SKILLS)},
    **{it: f"{titled(it)} Save" for it in SAVES},
    **{stat: f"{titled(attribute)} Modifier" for stat, attribute in MODIFIERS.items()},
    "insight": "Insight",
    "steadfast": "to Steadfast Checks",
    "stress": "Stress Bonus",
    "duel": "to Duel Clashes",
    "combat": "to Combat Rolls",
    "save": "to Saving Throws",
    "skill": "to Skill Checks",
    "tier": "Tier of Power",
    "max_life": "Maximum Life",
    "max_ki": "Maximum Ki",
    "reach": "Square(s) of Melee Range",
    "size": "Square(s) of width",
    "natural": "to the Natural Result",
    "least_natural": "to the lowest possible Natural Result",
    "critical_target": "to the Critical Target",
    "botch_range": "to the Botch Range",
    "tier_dice": "size(s) of Tier of Power dice",
    "charge_dice": "size(s) of Energy Charge dice",
    "category": "Damage Category",
    "category_taken": "Damage Category taken",
    "damage_taken": "Damage taken",
    "pierce": "Soak ignored",
    "pierce_reduction": "Damage Reduction ignored",
    "magnitude": "Magnitude",
    "apparel_bonus": "Apparel Bonus",
    "break_loss": "to the Break Value that your hits take",
    "strikes": "Combination Strike(s)",
    "attack_cost": "to the Ki cost of an attack",
    "guard_cost": "to the Ki cost of a Guard",
    "charges": "Energy Charge(s)",
    "most_charges": "to the limit on Energy Charges",
    "most_wager": "as the largest Ki Wager allowed",
    "least_wager": "to the smallest Ki Wager allowed",
    "homing": "reroll(s) of a missed Strike",
    "diminishing": "Diminishing Defense inflicted",
    "actions": "Action(s)",
    "counters": "Counter Action(s)",
    "least_life": "to the Life at which you are Defeated",
    "regain": "Life from Healing Surges and Combat Recovery",
}
# What an amount can be scaled by, besides a stat or a tier.
UNITS = {
    "life": "Life",
    "ki": "Ki",
    "power_level": "Power Level",
    "apparel_bonus": "Apparel Bonus",
    "personality_mod": "Personality Modifier",
    "scholarship_mod": "Scholarship Modifier",
    "damage_mod": "your damage attribute",
    "requires_tier": "the form's tier requirement",
}

SWITCHES = {
    "no-threshold-penalty": "you ignore Health Threshold penalties",
    "no-threshold-stress": "Health Thresholds do not lower your Stress Bonus",
    "double-threshold-penalty": "your Health Threshold penalties are doubled",
    "pass-bruised": "you pass the Steadfast Check for Bruised",
    "no-long-range": "you ignore the Long Range penalty",
    "never-provoke": "you provoke no Exploits",
    "free-defend": "you Defend without a Counter Action",
    "no-defend": "your targets cannot Defend",
    "no-diminishing-offense": "your attack is outside Diminishing Offense",
    "no-healing": "you cannot regain Life",
    "undying": "you fight on with no Life left",
    "blinded": "you cannot see",
    "greater-dice": "you add Greater Dice to your Combat Rolls",
    "double-tier-dice": "you roll twice your Tier of Power dice",
    "impediment": "you lose a set of your Tier of Power dice",
    "always-hit": "you are hit by every attack",
    "attacks-hit": "your attacks always hit",
    "absolute": "your attack deals some Damage even if it misses, twice a round at most",
    "no-maneuvers": "you cannot use maneuvers",
    "no-attacks": "you cannot attack",
    "no-movement": "you cannot move",
    "no-transformation": "you cannot transform",
    "no-signature": "you cannot use Signature Techniques",
    "physical-only": "you make only Physical attacks",
    "melee-only": "you attack only in Melee Range",
    "fixed-target": "you may attack only one fixed foe",
    "one-action": "you have only 1 Action a round",
    "skips-turn": "you skip your turn",
    "full-wager": "you may wager up to your whole Capacity",
    "life-wager": "you may wager Life as well as Ki",
    "low-cost-floor": "discounts can take your attacks below half their cost",
    "half-reduction": "you ignore half of the target's Damage Reduction",
    "combination": "a hit is followed by more Strikes, and each that lands adds to the Wound",
    "early-diminishing": "your attack inflicts its Diminishing Defense before the Clash",
    "no-weapon-penalty": "you are trained with Weapons",
    "throwable": "a thrown Weapon keeps its Category and Qualities",
    "unbreakable": "the Apparel loses no Break Value",
    "no-apparel-penalty": "the Apparel does not count toward the penalty for layers",
    "best-of-two": "you roll twice and keep the higher total",
    "worst-of-two": "you roll twice and keep the lower total",
    "all-or-nothing": "you wager the most that you can, which leaves no Capacity",
    "final-chance": "you may wager all your Life, and any Defeat waits for the attack to end",
    "precise-knockback": "your Critical Strikes knock back half as far again",
    "self-centred": "your Spheres must be centred on you",
    "volatile": "your own Spheres hit you too",
    "delayed": "your Wound is stored until you detonate it",
    "short-delay": "your stored Wound goes off by itself after two more rounds",
}
# What a switch means for a technique itself, where that differs.
SWITCHES_OF_A_TECHNIQUE = {"no-signature": "it cannot be used"}

# Effects that are only true or false, by their key in a row.
FLAGS = {
    "mark": "mark them",
    "reroll": "roll the die again",
    "stress": "take a Stress Test",
}
# Conditions that one "has". One "is" any other.
NOUNS = ("dot", "impediment", "stress-exhaustion", "super-stacks")
MANEUVERS = {
    "attack": "an attack",
    "counter": "a Counter Maneuver",
    "defend": "any Defend",
    "other": "an improvised maneuver",
    "surge": "a Surge",
    "ki-surge": "a Ki Surge",
    "healing-surge": "a Healing Surge",
    "signature-technique": "a Signature Technique",
    "exploit": "an Exploit",
}
ROLLS = {
    "combat": "a Combat Roll",
    "save": "a Saving Throw",
    "skill": "a Skill Check",
    "steadfast": "a Steadfast Check",
    "stress": "a Stress Test",
    "duel": "a Duel Clash",
    "might": "a Might Clash",
    **{it: f"{'an' if it[0] in 'aeiou' else 'a'} {titled(it)} Save" for it in SAVES},
}

# Describes the entries whose effect is written in code and depends on their level, `{n}`.
BY_THE_ENGINE = {
    "modifiers": {
        "mandatory-charge": "it must first be charged {twice} times",
        "splitting": "it may have up to {twice} targets",
    },
    "aspects": {
        "growth": "you grow to at least {size}",
        "limited": "it ends after {n} round(s), and you must then wait to enter it again",
    },
}
