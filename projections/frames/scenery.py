"""The Battlefield as things to draw. A frame holds only how they changed."""

from collections.abc import Iterator
from typing import Any

from eventsrc.model.battlefield import Battlefield, unshared
from eventsrc.model.character import Character
from eventsrc.model.feature import Feature
from eventsrc.model.squares import Block, Square, as_blocks
from eventsrc.rules.character.vitals import threshold_of
from projections.advice import outcome
from projections.frames.chips import chips, traits
from projections.frames.secrets import Secrets
from projections.frames.terrain import patches
from projections.frames.turns import seeming
from projections.tokens import Badge, badges
from projections.wording import feature_text

Thing = dict[str, Any]
# By key: "map", "picture", "turn", "c:" and a character's name, or "f:" and a Feature's.
# A Feature whose name is masked has an id there, and the name in a field.
Scene = dict[str, Thing]
Changes = dict[str, Thing | None]  # The fields that differ, or None for what is gone.

_ABREAST = 6
_NONE = Secrets()


class Scenery:
    """Works out again only what a step can have changed."""

    def __init__(self, unseen: frozenset[str] = frozenset()) -> None:
        """`unseen`: those whom the players see at no step."""
        self._unseen = unseen
        self._scene: Scene = {}
        self._ground: object = None
        self._setting: object = None
        self._drawn: dict[str, Character] = {}
        self._features: dict[str, Feature] = {}
        self._secrets = Secrets()

    def changes(self, state: Battlefield, secrets: Secrets | None) -> Changes:
        """Since the last call. With no `secrets`, as the ARC sees it."""
        kept = secrets or _NONE
        cast = [who for name, who in state.characters.items() if name not in kept.hidden]
        names = [who.name for who in cast]
        now: Changes = {}
        # All that a token is drawn from, besides its own character.
        setting = names, secrets, state.arrivals, state.settings, state.started, list(state.zones)
        if self._setting != setting:
            now = dict.fromkeys(f"c:{name}" for name in self._drawn)
            self._setting, self._drawn = setting, {}
        if changed := [(n, who) for n, who in enumerate(cast) if who != self._drawn.get(names[n])]:
            now |= _tokens(
                state, changed, secrets, badges(state.arrivals, secrets and self._unseen)
            )
            self._drawn |= {who.name: unshared(who) for _, who in changed}
        now["turn"] = _turn(state, names, secrets)
        grid, bounds = state.settings.grid, state.bounds
        if not grid:
            bounds = Block(1, 1, 2 * _ABREAST + 1, 1 + 2 * _rows(cast, state))
        alike = not (kept.hidden or self._secrets.hidden) or kept == self._secrets
        title = kept.masked(state.settings.title)
        if self._ground != (ground := (title, grid, bounds, state.zones)) or not alike:
            self._ground = ground
            terrain = patches(Battlefield(bounds=bounds, zones=kept.throughout(state.zones)))
            now["map"] = {"title": title, "grid": grid, "bounds": bounds, "terrain": terrain}
        if not (alike and grid):
            now |= {key: None for key in self._scene if key.startswith("f:")}
            first = -(-len(cast) // _ABREAST) * _ABREAST
            for number, (name, feature) in enumerate(state.features.items(), first):
                # A lair may be named for who hides in it.
                now[f"f:{kept.piece(name)}"] = _feature(feature, number, kept)
            self._features = dict(state.features)
        elif state.features != (known := self._features):
            now |= {f"f:{kept.piece(name)}": None for name in known if name not in state.features}
            for name, feature in state.features.items():
                if feature is not known.get(name):
                    now[f"f:{kept.piece(name)}"] = _feature(feature, 0, kept)
            self._features = dict(state.features)
        self._secrets = kept
        found = dict(self._differences(now))
        apply(self._scene, found)
        return found

    def _differences(self, now: Changes) -> Iterator[tuple[str, Thing | None]]:
        for key, thing in now.items():
            if (was := self._scene.get(key)) != thing:
                if was is None or thing is None:
                    yield key, thing
                else:
                    yield key, {field: it for field, it in thing.items() if was[field] != it}


def apply(scene: Scene, changes: Changes) -> Scene:
    for key, change in changes.items():
        if change is None:
            scene.pop(key, None)
        else:
            scene[key] = scene.get(key, {}) | change
    return scene


def things(scene: Scene, kind: str) -> list[tuple[str, Thing]]:
    """The characters ("c") or the Features ("f"), by name."""
    found = ((key, thing) for key, thing in scene.items() if key.startswith(f"{kind}:"))
    return [(thing.get("name", key[2:]), thing) for key, thing in found]


def to_act(scene: Scene) -> list[str]:
    """A turn outlasts whoever is Defeated or flees in it."""
    return [name for name in scene["turn"]["acting"] if scene[f"c:{name}"]["status"] == "active"]


def labels(token: Thing) -> list[str]:
    """What stands beside a name in a roster."""
    status = [] if token["status"] == "active" else [token["status"].title()]
    return [*status, *token["traits"]]


def _tokens(
    state: Battlefield,
    cast: list[tuple[int, Character]],
    secrets: Secrets | None,
    dealt: dict[str, Badge],
) -> Iterator[tuple[str, Thing]]:
    kept = secrets or _NONE
    for number, who in cast:
        secret, glows = who.name in kept.unnumbered, any(effect.glows for effect in who.effects)
        token = dealt[who.name]._asdict() | {
            "at": who.at or _seat(number),
            "size": who.size if who.at else 1,
            "level": who.verticality,
            "status": who.status,
            "band": threshold_of(who) or "healthy",
            "traits": [chip.text for chip in traits(state, who, kept)],
            "chips": list(chips(state, who, kept)),
            "aura": "golden" if glows else "aura" if who.effects_of("form") else "",
            "glows": glows,
            "holder": "" if who.grappled_by in kept.hidden else who.grappled_by,
            "life": None if secret else (who.life, who.max_life),
            "ki": None if secret else (who.ki, who.max_ki),
            "actions": None if secret or not state.started else (who.actions, who.counters),
        }
        if secrets is None:
            token["kept"] = "hidden" if who.sheet.hidden else "secret" if who.sheet.secret else ""
            token["techniques"] = [technique.name for technique in who.sheet.techniques]
            token["areas"] = [technique.area for technique in who.sheet.techniques]
        yield f"c:{who.name}", token


def _turn(state: Battlefield, seen: list[str], secrets: Secrets | None) -> Thing:
    question: Thing | None = None
    if (asked := state.question) and asked.who in seen:
        question = {"who": asked.who}
        if secrets is None:
            question |= {"prompt": asked.prompt, "options": asked.options, "kind": asked.kind}
    acting = seeming(state, secrets.hidden).acting if secrets else state.acting
    return {
        "round": state.round,
        "order": [name for name in state.order if name in seen],
        "acting": [name for name in acting if name in seen],
        "question": question,
        # Of those in sight alone, so that it is the same whether or not anyone hides.
        "outcome": outcome([state.characters[name] for name in seen]) if seen else "",
    }


def _feature(recorded: Feature, number: int, secrets: Secrets) -> Thing:
    feature = secrets.throughout(recorded)
    return ({} if feature.name == recorded.name else {"name": feature.name}) | {
        "area": as_blocks(feature.squares or [_seat(number)]),
        "material": feature.material,
        "hardness": feature.hardness,
        "life": (feature.life, feature.max_life),
        "level": feature.verticality,
        "height": feature.height,
        "about": feature_text(feature),
    }


def _seat(number: int) -> Square:
    """Without a grid, everyone is lined up."""
    row, column = divmod(number, _ABREAST)
    return Square(2 + 2 * column, 2 + 2 * row)


def _rows(cast: list[Character], state: Battlefield) -> int:
    return max(1, sum(-(-len(bodies) // _ABREAST) for bodies in (cast, state.features)))
