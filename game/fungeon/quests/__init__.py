"""Quests: the language that they are written in, its judge, and the dealer."""
