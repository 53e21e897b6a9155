"""The words for moves, rounds and what the coach finds."""
