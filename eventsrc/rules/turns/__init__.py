"""Initiative, rounds and leaving the fight."""
