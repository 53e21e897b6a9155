"""The streak game: levels, the opponent, the run and its save."""
