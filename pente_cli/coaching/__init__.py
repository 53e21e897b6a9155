"""The words for what the coach finds."""
