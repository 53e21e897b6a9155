"""Threats, the moves that answer them, and wins by fours. Nothing here knows of the network."""
