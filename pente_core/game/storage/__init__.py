"""The SQLite file behind `Save`, `SavedStreak` and `SavedPractice`."""
