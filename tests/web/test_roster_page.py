"""The roster says all that bears on a roll, and can be read."""

import re

import pytest
from playwright.sync_api import expect


def luminance(colour):
    parts = (int(part) / 255 for part in re.findall(r"\d+", colour)[:3])
    linear = (it / 12.92 if it <= 0.04045 else ((it + 0.055) / 1.055) ** 2.4 for it in parts)
    return sum(it * share for it, share in zip(linear, (0.2126, 0.7152, 0.0722), strict=True))


@pytest.mark.parametrize("scheme", ["light", "dark"])
def test_it_lists_every_change_and_the_defeated_stay_legible(seats, visit, play, scheme):
    play("power-up Okra", "modify Okra Rage strike=+2", "set Okra karma 2")
    play("condition Okra raging", "transform Okra Golden wound=+1", "damage Daikon 90")
    play("damage Okra 55 --bonus Okra.steadfast=-50", "charge Okra")
    page = visit(seats[0].link, color_scheme=scheme)
    row = page.locator("#roster [data-name=Okra]")
    for chip in ("Tier 2", "Raging", "Golden", "Energy Charge", "Power", "Karma 2", "Rage: "):
        expect(row).to_contain_text(chip)
    expect(row).to_contain_text("Bruised penalty")
    ground = page.locator("#roster").evaluate("it => getComputedStyle(it).backgroundColor")
    fallen = page.locator("#roster .out")
    expect(fallen).to_have_css("opacity", "1")
    ink = fallen.locator(".name").evaluate("it => getComputedStyle(it).color")
    darker, lighter = sorted(map(luminance, (ink, ground)))
    assert (lighter + 0.05) / (darker + 0.05) >= 4.5
