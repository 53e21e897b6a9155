"""Proved wins to solve: the shipped collection, the judge, and the player's progress."""
