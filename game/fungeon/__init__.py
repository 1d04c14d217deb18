"""Fungeon Party: a co-operative dice game against the clock."""
