"""How the OLED rests when nobody plays: a picture that never moves burns in."""

from typing import Literal

SHIFT_SECONDS = 30


def idle_look(
    idle_seconds: float, dim_seconds: float, sleep_seconds: float
) -> tuple[Literal["bright", "dim", "off"], int]:
    """A Picture's `light`, and the `shift` to draw it with."""
    if idle_seconds >= sleep_seconds:
        return "off", 0
    shift = int(max(idle_seconds, 0) // SHIFT_SECONDS)
    return "dim" if idle_seconds >= dim_seconds else "bright", shift
