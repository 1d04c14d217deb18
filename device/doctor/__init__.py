"""Checks a box, and names the cure for each failure."""
