"""The screens: they turn presses, clicks and time into moves, and the game into a View."""
