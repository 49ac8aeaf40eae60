"""Rows of modifiers, and the numbers that they come to. Nothing here emits or rolls."""
