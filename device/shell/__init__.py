"""A pure reducer around one game: joining, game choice, box menu, calibration, self-test."""
