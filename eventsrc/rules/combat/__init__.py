"""Attacks, defences and Knockback."""
