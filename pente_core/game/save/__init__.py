"""The SQLite file that holds the streaks and the practice games."""
