"""A die's colour: measured through glare, given an everyday name, and compared with a learned set's."""

import colorsys
import math
from collections.abc import Sequence
from functools import lru_cache

import cv2
import numpy as np

from device.vision.arrays import Floats, Pixels

Colour = tuple[float, float, float]  # blue, green and red, from 0 to 255

_HUES = (
    (14, "red"),
    (40, "orange"),
    (70, "yellow"),
    (172, "green"),
    (252, "blue"),
    (305, "purple"),
    (342, "pink"),
)
_ONES = np.ones(3, np.float32)


def _colour(levels: Floats) -> Colour:
    blue, green, red = (max(0.0, min(level, 255.0)) for level in levels.tolist())
    return blue, green, red


def middle_colour(colours: Sequence[Colour] | Floats) -> Colour:
    return _colour(np.sort(np.reshape(colours, (-1, 3)), 0)[(np.size(colours) // 3) // 2])


def body_colour(close_up: Pixels, wash: Floats) -> Colour:
    """The top face's colour, leaving out its pips and taking off what glare has added."""
    face = close_up[15:-15:3, 15:-15:3].reshape(-1, 3).astype(np.float32)
    third = len(face) // 3
    away = abs(face - np.sort(face, 0)[len(face) // 2]) @ _ONES
    plainest = face[away.argpartition(third)[:third]]
    return _colour(plainest.sum(0) / third - np.maximum(wash, 0))


def floor_colour(pixels: Pixels) -> Colour:
    """The colour of most of the picture's middle, which shows how the light has changed."""
    height, width = pixels.shape[:2]
    middle = pixels[height // 8 : height - height // 8, width // 8 : width - width // 8]
    return middle_colour(cv2.resize(middle, (40, 30)))


@lru_cache(maxsize=64)  # each set is relit for each die of a frame
def relit(colour: Colour, floor_then: Colour, floor_now: Colour) -> Colour:
    """How a colour would look now, given what has become of the floor's."""
    gains = [(now + 4) / (then + 4) for now, then in zip(floor_now, floor_then, strict=True)]
    overall = (sum(floor_now) + 12) / (sum(floor_then) + 12)
    # A lamp can only tint so far; more than that is a sleeve over the floor, or another floor.
    blue, green, red = (
        min(255.0, level * max(overall / 1.35, min(gain, overall * 1.35)))
        for level, gain in zip(colour, gains, strict=True)
    )
    return blue, green, red


@lru_cache(maxsize=64)
def _opponents(colour: Colour) -> tuple[float, float, float]:
    blue, green, red = colour
    level = max(colour) + 25  # so that the noise in black is not taken for a hue
    return (red - (green + blue) / 2) / level, 0.866 * (green - blue) / level, math.log(level)


def difference(one: Colour, other: Colour, shade: float = 0.8) -> float:
    """About 1 between red and orange. Hue counts most, since shade and glare change the rest.

    `shade` is the logarithm of the change in brightness that counts as 1.
    """
    (a, b, light), (other_a, other_b, other_light) = _opponents(one), _opponents(other)
    chroma = math.hypot(a, b) - math.hypot(other_a, other_b)
    hue = math.sqrt(max(0.0, (a - other_a) ** 2 + (b - other_b) ** 2 - chroma**2))
    return math.hypot(hue / 0.22, chroma / 0.45, (light - other_light) / shade)


def everyday_name(colour: Colour, exposure: float = 255.0) -> str:
    """`exposure` is the level of the brightest things in the picture, which tells dim white from black."""
    blue, green, red = colour
    hue, saturation, value = colorsys.rgb_to_hsv(red, green, blue)
    hue *= 360
    warm = 15 < hue < 65  # lamps and ivory both turn white this way
    if value < 0.25 * exposure and (saturation < 0.6 or value < 0.12 * exposure):
        return "black"
    if saturation < (0.45 if warm else 0.25):
        return "white" if value > 0.48 * exposure else "black"
    name = next((name for below, name in _HUES if hue < below), "red")
    if name in ("red", "purple") and saturation < 0.5 and value > 0.75 * exposure and not 10 < hue < 290:
        return "pink"
    return "red" if name == "pink" and saturation > 0.75 and hue > 332 else name
