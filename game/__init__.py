"""The rules of the games: no clock, thread, hardware or global random state."""
