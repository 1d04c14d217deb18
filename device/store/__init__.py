"""Saves, backups and recordings in the state directory. It knows nothing of any one game."""
