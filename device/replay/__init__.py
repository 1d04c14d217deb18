"""Scripts and recordings: their lines, and playing them headless."""
