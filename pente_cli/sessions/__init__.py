"""The kinds of game that the shared loop runs: their screens and their commands."""
