"""A die's colour: measured through glare, given an everyday name, and compared with a learned set's."""

import colorsys
import math
from collections.abc import Iterable, Sequence
from functools import lru_cache
from typing import Literal

import cv2
import numpy as np

from device.vision.picture.arrays import Floats, Pixels
from device.vision.picture.close_ups import CLOSE_UP_PX, middle_of

Pips = Literal["dark", "light", "faint"]
Colour = tuple[float, float, float]  # blue, green and red, from 0 to 255

_HUES = (
    (16, "red"),
    (40, "orange"),
    (70, "yellow"),
    (172, "green"),
    (252, "blue"),
    (305, "purple"),
    (342, "pink"),
)
# Hues, and the saturation up to which each is white: ivory and warm lamps tint a white die most.
_OFF_WHITE = (0, 25, 38, 55, 100, 200, 270, 360), (0.3, 0.56, 0.52, 0.3, 0.25, 0.36, 0.25, 0.3)
# How much of a top face's brightness is glare: enough to matter, enough to be sure of, and most of it.
WASHED, PLAINLY_WASHED, MOSTLY_GLARE = 0.07, 0.3, 0.6
BURNT_OUT = 245
SURE_OF_PIPS = 2.0  # a logit
_HUE_WEIGHT = 0.21**-2
_ONES = np.ones(3, np.float32)


def _means_of(*parts: range) -> Floats:
    """A matrix that takes the mean of each of these parts of 144 pixels, all in one multiplication."""
    matrix = np.zeros((len(parts), 144), np.float32)
    for row, part in zip(matrix, parts, strict=True):
        row[part] = 1 / len(part)
    return matrix


def _outward_lines() -> Floats:
    """The numbers of a close-up's pixels, on lines that run outwards across each edge of the top face."""
    die = middle_of(np.arange(CLOSE_UP_PX**2).reshape(CLOSE_UP_PX, CLOSE_UP_PX), 1.45)
    return np.concatenate([np.rot90(die, turns)[22:-22:2, -20:] for turns in range(4)])


_PARTS = _means_of(range(3), range(30, 60), range(62, 82), range(84, 114), range(141, 144))
_OUTWARD_LINES = _outward_lines()


def _colour(levels: Iterable[float]) -> Colour:
    blue, green, red = map(float, levels)
    return min(blue, 255.0), min(green, 255.0), min(red, 255.0)


def middle_colour(colours: Sequence[Colour] | Floats) -> Colour:
    ranked = np.sort(np.asarray(colours).reshape(-1, 3), 0, "stable")
    return _colour(ranked[len(ranked) // 2].tolist())


def body_and_ink(close_up: Pixels, wash: float, light_pips: float = 0.0) -> tuple[Colour, Colour]:
    """The colour of a die and that of its pips.

    The classifier gives `wash`, the levels that glare adds to its top, and the logit of `light_pips`.
    """
    face = middle_of(close_up, 0.77)[::3, ::3].reshape(-1, 3).astype(np.float32)
    brightness = face @ _ONES
    # The pips are the darkest or the lightest pixels. If the classifier cannot say which, they are those
    # farther from the median, since all but the fattest pips cover less than half of a face.
    darkest, darker, middle, lighter, lightest = (_PARTS @ face.take(brightness.argsort(), 0)).tolist()
    dark_end = sum(middle) - sum(darkest) > sum(lightest) - sum(middle)
    if abs(light_pips) > SURE_OF_PIPS:
        dark_end = light_pips < 0
    top, ink = (lighter, _colour(darkest)) if dark_end else (darker, _colour(lightest))
    level = max(top)
    if wash < WASHED * level:
        return _colour(top), ink
    # Dark pips stay dark under glare, so pips that are not dark must be light ones. On a dark die under
    # glare the darkest pixels are its rim and no pips, so the very middle of the face must be dark too.
    dark_middle = middle_of(close_up, 0.55).max(2).min() < 0.6 * level
    dark_pips = max(ink) < 0.5 * level and dark_middle and wash < MOSTLY_GLARE * level
    # A white die is easily taken for a washed-out one, and its rim for the floor.
    if dark_pips and min(top) > 0.75 * level and wash < PLAINLY_WASHED * level:
        return _colour(top), ink
    rim = _rim_colour(close_up, top.index(min(top)))
    added = [(t / 255) ** 2.2 - (r / 255) ** 2.2 for t, r in zip(top, rim, strict=True) if t < BURNT_OUT]
    if added and min(added) < 0.25 * max(added):  # glare is near white, so this was a shadow and no rim
        return _colour(top), ink
    if not dark_pips:
        return rim, (255.0, 255.0, 255.0)
    return (rim if max(rim) > 0.65 * level else _colour(top)), ink  # dark pips go with a bright body


def _rim_colour(close_up: Pixels, channel: int) -> Colour:
    """The colour of a die's rounded edges, which glare leaves alone.

    It is sampled on lines that run outwards, just beyond the step where the pale top ends.
    """
    outwards = close_up.reshape(-1, 3).take(_OUTWARD_LINES, 0).astype(np.float32)
    paleness = outwards[..., channel]
    end = (paleness[:, :-4] - paleness[:, 2:-2]).argmax(1)
    beyond = outwards[np.arange(len(end)), end + 3]
    return middle_colour(beyond[beyond[:, channel].argsort()[: len(end) * 2 // 3]])


def floor_colour(pixels: Pixels) -> Colour:
    """The colour of most of the picture's middle, which shows how the light has changed."""
    height, width = pixels.shape[:2]
    middle = pixels[height // 8 : height - height // 8, width // 8 : width - width // 8]
    return middle_colour(cv2.resize(middle, (24, 18)))


def relit(colour: Colour, floor_then: Colour, floor_now: Colour) -> Colour:
    """How a colour would look now, given what has become of the floor's."""
    (blue, green, red), (blue_gain, green_gain, red_gain) = colour, _gains(floor_then, floor_now)
    return _colour((blue * blue_gain, green * green_gain, red * red_gain))


@lru_cache(maxsize=64)  # the dice of a throw were all first seen in the same light
def _gains(floor_then: Colour, floor_now: Colour) -> tuple[float, ...]:
    gains = [(now + 4) / (then + 4) for now, then in zip(floor_now, floor_then, strict=True)]
    overall = (sum(floor_now) + 12) / (sum(floor_then) + 12)
    # A lamp changes the tint by 35% at most; a greater change means a sleeve over the floor, or a new floor.
    return tuple(max(overall / 1.35, min(gain, overall * 1.35)) for gain in gains)


@lru_cache(maxsize=128)
def veiled(colour: Colour, glare: float) -> Colour:
    """How a colour looks under the lamp, with glare of this share of its brightness (or of mid grey's)."""
    linear = (np.array(colour) / 255) ** 2.2
    return _colour(255 * (linear * (1 + glare) + glare * max(0.25, linear.max())) ** (1 / 2.2))


def pips_of(colour: Colour, ink: Colour) -> Pips:
    share = (sum(ink) + 10) / (sum(colour) + 10)
    return "dark" if share < 0.5 else "light" if share > 1.3 else "faint"


def pips_gap(one: Pips, other: Pips) -> float:
    """What dark pips against light ones add to the `difference` between two dice."""
    return 0.0 if one == other or "faint" in (one, other) else 0.35


def coordinates(colour: Colour) -> Floats:
    """Its tint on two axes, its chroma, its strength and its brightness, as `differences` takes them."""
    blue, green, red = colour
    level = max(colour) + 35  # so that the noise in black is not taken for a hue
    tint = complex(red - (green + blue) / 2, 0.866 * (green - blue)) / level
    # Saturation counts most near zero, where it tells a coloured die from a white one.
    return np.array((tint.real, tint.imag, abs(tint), abs(tint) / (abs(tint) + 0.4), math.log(level)))


def differences(colour: Colour, others: Floats, shade: float = 0.75) -> Floats:
    """The `difference` between this colour and each of many `coordinates`."""
    # The weight of chroma is negative: a gap in tint, less the part that is chroma, leaves the gap in hue.
    weights = (_HUE_WEIGHT, _HUE_WEIGHT, -_HUE_WEIGHT, 0.4**-2, shade**-2)
    return np.asarray(np.sqrt(abs(np.square(others - coordinates(colour)) @ weights)))


def difference(one: Colour, other: Colour, shade: float = 0.75) -> float:
    """About 1 between red and orange. Hue counts most, since shade and glare change the rest.

    `shade` is the logarithm of the change in brightness that counts as 1.
    """
    return float(differences(one, coordinates(other), shade))


def everyday_name(colour: Colour, ink: Colour) -> str:
    """The pips help: dark ones rule out black, and white ones rule out white and show the lamp's tint."""
    light_pips = sum(ink) > sum(colour)
    if light_pips and min(ink) > 0.6 * max(ink):
        colour = _colour(np.array(colour) * (max(ink) / np.array(ink)) ** 0.5)
    hue, saturation, value = colorsys.rgb_to_hsv(*(level + 1 for level in colour[::-1]))
    hue *= 360
    if light_pips and saturation < np.interp(value / max(ink), (0.15, 0.3, 0.6), (0.72, 0.42, 0.2)):
        return "black"
    if not light_pips and saturation < np.interp(hue, *_OFF_WHITE):
        return "white"
    name = next((name for below, name in _HUES if hue < below), "red")
    if name == "pink" and saturation > 0.75 and hue > 332:
        return "red"
    return "pink" if name == "red" and saturation < 0.4 and 180 < hue < 354 else name
