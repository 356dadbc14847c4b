"""SQLite off the reactor thread, and its migrations."""
