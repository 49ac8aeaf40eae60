"""Changing a past step, and deciding the later ones again."""
