"""Proved wins to solve: the shipped collection, how it is mined, the judge, and the player's progress."""
