"""Change a setting of the encounter."""

from attrs import evolve

from eventsrc import names
from eventsrc.commands import Configure
from eventsrc.errors import Refused
from eventsrc.events import SettingChanged
from eventsrc.fields.setting import OPTION_FIELDS, SIZE
from eventsrc.model.battlefield import Battlefield, Body
from eventsrc.model.rule import Rule
from eventsrc.model.settings import Settings
from eventsrc.rules.arc import setup, vetting
from eventsrc.rules.core.scene import Scene
from eventsrc.rules.geometry import height


def configure(scene: Scene, command: Configure) -> None:
    state = scene.state
    field = OPTION_FIELDS[names.resolve(command.field, OPTION_FIELDS, "setting")]
    if field is SIZE:
        setup.resize(scene, field.parse(command.value))
        return
    was, now = getattr(state.settings, field.name), field.parse(command.value)
    settings = evolve(state.settings, **{field.name: now})
    _check_fit(state, settings)
    changed = SettingChanged(field.name, field.text(was), field.text(now), settings)
    scene.emit(changed, Rule.OVERRIDE)
    if field.name in ("gravity", "space") and not settings.flight:
        scene.remind(f"The {field.name} setting is the Flight page's, and idle with Flight off.")


def _check_fit(state: Battlefield, settings: Settings) -> None:
    """Refuse settings under which the Battlefield could not be as it is."""
    bodies: list[Body] = [*state.characters.values(), *state.features.values()]
    if settings.grid != state.settings.grid and (bodies or any(z.area for z in state.zones)):
        raise Refused(
            "The grid can only change while the Battlefield is empty. Begin another fight with it "
            f"{'on' if settings.grid else 'off'}.",
            rule=Rule.NO_GRID,
        )
    aloft = [body.name for body in bodies if body.verticality]
    if settings.flight != state.settings.flight and aloft:
        raise Refused(
            f"Height means something else with Flight {'on' if settings.flight else 'off'}. "
            f"First set the verticality of {names.listed(aloft)} to 0.",
            rule=Rule.HIGH_ENVIRONMENTS,
        )
    ceiling = height.ceiling(evolve(state, settings=settings))
    if above := [body.name for body in bodies if body.verticality > ceiling]:
        raise Refused(
            f"{names.listed(above)} would be above that ceiling. Lower them first.",
            rule=Rule.CEILING,
        )
    loads = [who.carrying for who in state.characters.values() if who.carrying]
    for feature in (*state.features.values(), *loads):
        vetting.check_hardness(settings, feature.name, feature.hardness)
