"""The SQLite file behind `Save` and `SavedStreak`."""
