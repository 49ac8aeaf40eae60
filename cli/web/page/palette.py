"""The colours of a map, shared by the page and by exported pictures."""

SIDES = ("#2272d6", "#d6402f", "#23924f", "#9349cc", "#c27a08", "#0e8f9c", "#cf3f8a", "#6b7280")
BANDS = {"healthy": "#3fbf6b", "bruised": "#f2c230", "injured": "#f28a30", "critical": "#e8402f"}
# How full a secret character's ring is drawn: the top of each band.
BAND_SHARES = {"healthy": 1, "bruised": 0.5, "injured": 0.25, "critical": 0.1}

# A Feature's colour and texture, by material.
MATERIALS = {
    name: look
    for names, look in {
        "hardness-1 wood": ("#a9763f", "planks"),
        "hardness-2 stone rock cement concrete": ("#868a90", "bricks"),
        "hardness-3 metal steel": ("#69829b", "rivets"),
        "hardness-4 reinforced-metal": ("#475c73", "rivets"),
        "hardness-5 katchin": ("#2d2a3d", "rivets"),
        "brick": ("#a8553f", "bricks"),
        "granite": ("#7d6f73", "bricks"),
        "bone": ("#d9cfb4", "planks"),
        "grass": ("#5c8f45", "grain"),
        "dirt gravel": ("#8a6f4d", "grain"),
    }.items()
    for name in names.split()
}

# What is laid over Squares: a colour, how much of it, and a texture.
PATCHES = {
    name: look
    for names, look in {
        "hardness-0 sand": ("#e6cf94", 1, "grain"),
        "hardness-1 dirt": ("#d3c3a0", 1, ""),
        "hardness-2 stone rock cement concrete granite bone": ("#c8c4ba", 1, ""),
        "hardness-3 hardness-4 metal steel reinforced-metal": ("#aab6c2", 1, "rivets"),
        "hardness-5 katchin": ("#6d6a80", 1, ""),
        "gravel": ("#cfc4ae", 1, "grain"),
        "grass": ("#a5c47f", 1, "grain"),
        "wood": ("#d2ac78", 1, "planks"),
        "brick": ("#cf9a85", 1, "bricks"),
        "water": ("#86bde0", 1, "waves"),
        "underwater": ("#2a7fc4", 0.45, "waves"),
        "bog": ("#55602c", 0.6, "waves"),
        "upper-atmosphere": ("#b5d9ff", 0.6, "wind"),
        "space": ("#12102e", 0.8, "flakes"),
        "magma": ("#f2541b", 0.95, "waves"),
        "lava": ("#c8401a", 0.85, "cracks"),
        "soft": ("#f1e3c4", 0.7, "grain"),
        "aflame": ("#ff7a1a", 0.55, "wind"),
        "electrified": ("#f5e13a", 0.5, "cracks"),
        "frozen": ("#9fdcf5", 0.65, "flakes"),
        "poisonous": ("#7fb52e", 0.5, "grain"),
        "obscured": ("#5d616b", 0.5, "wind"),
        "bouncy": ("#f08ac0", 0.45, "waves"),
        "dangerous": ("#a3182c", 0.4, "cracks"),
        "glass": ("#c9f2ec", 0.6, "rain"),
        "metallic": ("#8d9bab", 0.7, "rivets"),
        "torch": ("#ffd45e", 0.85, "flakes"),
        "epicentre": ("#3d4654", 0.7, "wind"),
        "sunny": ("#ffe27a", 0.25, ""),
        "light-fog": ("#ffffff", 0.35, "wind"),
        "thick-fog": ("#f2f4f7", 0.65, "wind"),
        "gale hurricane tornado": ("#6f8594", 0.25, "wind"),
        "downpour": ("#47688f", 0.25, "rain"),
        "storm": ("#333c63", 0.33, "rain"),
        "freezing snow cold": ("#e3f1ff", 0.55, "flakes"),
        "ice": ("#bdeaf7", 0.7, "rain"),
        "heat hot": ("#ff9a3c", 0.22, ""),
        "volcanic": ("#6b2a1c", 0.3, "grain"),
        "earthquake": ("#7a5a34", 0.2, "cracks"),
        "vile": ("#7b3fa0", 0.3, "grain"),
        "limited-sight dark": ("#0b0d1a", 0.42, ""),
        "no-sight pitch-black": ("#05060d", 0.72, ""),
        "bright": ("#fff8d6", 0.35, ""),
        "blinding": ("#fffdf0", 0.7, ""),
    }.items()
    for name in names.split()
}
OTHER_PATCH = ("#808080", 0.25, "")
