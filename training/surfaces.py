"""What dice lie on and among: felt, wood, cloth, paper, tokens, wands and fingers."""

import string

import cv2
import numpy as np

from device.vision.picture.arrays import Floats
from training.paints import Chance, everyday_paint, paint, skin

SIDE = 224  # of a scene, in pixels
_Y, _X = np.mgrid[:SIDE, :SIDE].astype(np.float32)


def noise(chance: Chance, across: float, down: float | None = None) -> Floats:
    """Smooth noise with features of about these sizes."""
    shape = (int(SIDE / (down or across)) + 2, int(SIDE / across) + 2)
    return cv2.resize(chance.standard_normal(shape, np.float32), (SIDE, SIDE), interpolation=cv2.INTER_CUBIC)


def ramp(chance: Chance) -> Floats:
    """Pixels from a random line through the scene."""
    angle, (x, y) = chance.uniform(0, 2 * np.pi), chance.uniform(0, SIDE, 2).tolist()
    return np.asarray((_X - x) * float(np.cos(angle)) + (_Y - y) * float(np.sin(angle)))


def _pattern(chance: Chance) -> Floats:
    period = float(np.exp(chance.uniform(1.3, 4.2)))
    kind = chance.integers(7)
    if kind == 0:
        return np.sin((ramp(chance) + chance.uniform(1, 9) * noise(chance, 50)) * (6.28 / period))
    if kind == 1:
        return noise(chance, chance.uniform(1.5, 6), chance.uniform(20, 120))
    if kind == 2:
        return np.asarray(np.tanh(3 * noise(chance, period / 2)))
    if kind == 3:
        return (noise(chance, 2 + period / 6) > chance.uniform(0.6, 2)).astype(np.float32) * 2 - 1
    if kind == 4:
        return np.asarray(sum((noise(chance, scale) for scale in (3, 8, 24)), np.float32(0)) / 2)
    angle, wobble = chance.uniform(0, 6.28), chance.uniform(0, 1.5) * noise(chance, 9)
    cos, sin = (float(part) * 6.28 / period for part in (np.cos(angle), np.sin(angle)))
    u, v = np.sin((_X + wobble) * cos + _Y * sin), np.sin((_Y + wobble) * cos - _X * sin)
    weave = (u * v, u + v - chance.uniform(0, 1.5), np.maximum(u, v) - 0.93)[chance.integers(3)]
    return np.asarray(np.tanh(weave * chance.uniform(2, 12)))


def floor(chance: Chance, calm: bool = False) -> Floats:
    kind = chance.random()
    if kind < 0.22:
        base = paint(chance, (0, 0.15), (0.6, 0.97))
    elif kind < 0.42:
        base = paint(chance, (0.25, 0.75), (0.3, 0.9), (0.03, 0.12))
    elif kind < 0.62:  # felt
        base = paint(chance, (0.5, 0.97), (0.25, 0.8), (-0.04, chance.choice((0.02, 0.96))))
    else:
        base = paint(chance, (0, 0.85), (0.1, 0.75))
    grain = chance.uniform(0, 0.55) ** 2 * noise(chance, chance.uniform(1, 4)) + 0.06 * noise(chance, 50)
    if calm:
        return tinted(np.exp(0.6 * grain), base)
    if chance.random() < 0.38:
        grain += chance.uniform(0.1, 1.05) ** 2 * _pattern(chance)
    picture = tinted(np.exp(grain), base)
    while chance.random() < 0.17:
        cover = (_pattern(chance) if chance.random() < 0.6 else ramp(chance)).clip(0, 1)
        lay(picture, tinted(np.exp(0.1 * noise(chance, 3)), paint(chance)), cover)
    if chance.random() < 0.1:
        picture *= np.exp(
            cv2.merge([noise(chance, chance.uniform(2, 9)) for _ in range(3)]) * chance.uniform(0.1, 0.5)
        )
    return picture


def tablecloth(chance: Chance, size: float) -> Floats:
    """Checks as large as dice, a speckled carpet, or lines of print."""
    kind, pale = chance.random(), paint(chance, (0, 0.25), (0.6, 0.98))
    picture = tinted(np.exp(chance.uniform(0, 0.1) * noise(chance, 2)), pale)
    if kind < 0.35:
        angle, period = chance.uniform(0, 6.28), size * chance.uniform(1.2, 3.2) / 6.28
        cos, sin, sharp = float(np.cos(angle)), float(np.sin(angle)), chance.uniform(4, 30)
        u, v = (np.tanh(sharp * np.sin(way / period)) for way in (_X * cos + _Y * sin, _Y * cos - _X * sin))
        cover = (u + v + 2) / 4 if chance.random() < 0.7 else (u * v + 1) / 2
        lay(picture, tinted(np.exp(0.05 * noise(chance, 2)), paint(chance, (0.2, 0.9), (0.15, 0.8))), cover)
    elif kind < 0.8:
        grain = chance.uniform(1.5, 6)
        specks: Floats = cv2.merge([chance.uniform(0, 0.7) * noise(chance, grain) for _ in range(3)])
        specks += (noise(chance, grain) + chance.uniform(0, 0.8) * noise(chance, 5 * grain))[..., None]
        picture = (np.exp(specks * chance.uniform(0.2, 0.75)) * paint(chance, (0, 0.5), (0.15, 0.7))).astype(
            np.float32
        )
    else:
        ink, height = np.zeros((SIDE, SIDE), np.uint8), size * chance.uniform(0.2, 0.7)
        scale = cv2.getFontScaleFromHeight(0, max(4, int(height)))
        for y in np.arange(height, SIDE, height * chance.uniform(1.6, 4)):
            words = "".join(chance.choice(list(string.digits * 2 + string.ascii_lowercase + "....    "), 30))
            cv2.putText(ink, words, (-int(chance.integers(20)), int(y)), 0, scale, (255,), 1, cv2.LINE_AA)
        darken(picture, ink * np.float32(chance.uniform(0.7, 0.98) / 255))
    while chance.random() < 0.4:  # the edge of a tray or a mat
        lay(picture, floor(chance, calm=True), (ramp(chance) - 30).clip(0, 1))
    return picture


def cup(chance: Chance, size: float) -> Floats:
    """A cup or the foot of a dice tower, just wide enough for a die: a dim floor inside rings of wall."""
    away, shade = np.hypot(_X - SIDE / 2, _Y - SIDE / 2) / size, np.zeros((SIDE, SIDE), np.float32)
    bottom = chance.uniform(0.8, 1.35)
    shade -= chance.uniform(0, 2.8) / (1 + np.exp(((away - bottom) * chance.uniform(4, 30)).clip(-30, 30)))
    for radius in bottom + chance.uniform(0, 0.8, chance.integers(1, 6)):
        shade += chance.uniform(-0.7, 0.8) * np.exp(-(((away - radius) / chance.uniform(0.02, 0.12)) ** 2))
    if chance.random() < 0.15:  # a grille
        bars = np.maximum(*(np.sin(axis / size * chance.uniform(20, 35)) for axis in (_X, _Y))) > 0.7
        shade += chance.uniform(0.5, 3) * (bars & (away < bottom))
    colour = paint(chance, (0, chance.choice((0.05, 0.05, 0.8))), (0.2, 0.85))
    return tinted(np.exp(shade + 0.15 * noise(chance, 25)), colour)


def jumble(chance: Chance) -> Floats:
    """Overlapping shapes of every size, which have the edges and spots of a crowded room."""
    picture = np.zeros((SIDE, SIDE, 3), np.float32)
    palette = [everyday_paint(chance) for _ in range(chance.integers(2, 7))]
    for radius in sorted(2.5 / chance.uniform(0.001, 1, chance.integers(60, 400)) ** 0.6, reverse=True):
        colour = (palette[chance.integers(len(palette))] * chance.uniform(0.3, 1.1)).tolist()
        box = (
            chance.uniform(0, SIDE, 2).tolist(),
            (2 * radius, radius * chance.uniform(0.3, 4)),
            chance.uniform(0, 180),
        )
        if chance.random() < 0.6:
            cv2.ellipse(picture, box, colour, -1)
        else:
            cv2.fillConvexPoly(picture, cv2.boxPoints(box).astype(np.int32), colour)
    return picture * tinted(np.exp(0.25 * noise(chance, 14)), np.ones(3)) + 0.01


def tinted(light: Floats, colour: Floats) -> Floats:
    return cv2.merge([light.astype(np.float32) * float(part) for part in colour])


def lay(picture: Floats, colour: Floats, cover: Floats) -> None:
    cover = cover.astype(np.float32)
    picture[:] = cv2.blendLinear(colour, picture, cover, 1 - cover)


def darken(picture: Floats, shade: Floats) -> None:
    picture *= cv2.merge([(1 - shade).astype(np.float32)] * 3)


def _mark(chance: Chance, mask: Floats, x: int, y: int, size: float) -> None:
    """Draw one flat thing that is not a die."""
    kind, width = chance.integers(8), int(chance.integers(1, 5))
    radius = int(size * chance.uniform(0.25, 0.9))
    if kind < 3:
        axes = (radius, int(radius * chance.uniform(0.8, 1)))
        cv2.ellipse(mask, (x, y), axes, chance.uniform(0, 180), 0, 360, (255,), -1, cv2.LINE_AA)
    elif kind == 3:
        box = cv2.boxPoints(((x, y), (2 * radius, radius * chance.uniform(1, 4)), chance.uniform(0, 90)))
        cv2.fillConvexPoly(mask, box.astype(np.int32), (255,), cv2.LINE_AA)
    elif kind == 4:
        for row in range(chance.integers(1, 4)):
            words = "".join(chance.choice(list(string.ascii_letters + "0689oO .:%"), 9))
            cv2.putText(mask, words, (x - 60, y + row * radius), 0, radius / 28, (255,), width, cv2.LINE_AA)
    elif kind == 5:
        line = np.array((x, y)) + chance.normal(0, size / 3, (chance.integers(2, 14), 2)).cumsum(0)
        cv2.polylines(mask, [line.astype(np.int32)], False, (255,), width, cv2.LINE_AA)
    elif kind == 6:
        for spot in np.array((x, y)) + chance.normal(0, size, (chance.integers(1, 9), 2)):
            cv2.circle(mask, spot.astype(int).tolist(), int(radius / 5) + 1, (255,), -1, cv2.LINE_AA)
    else:
        # Coins laid side by side, whose gaps look like pips.
        for spot in np.argwhere(chance.random((3, 3)) < 0.75) * (2 * radius + width - 1) + (x, y):
            cv2.circle(mask, (spot - 2 * radius).tolist(), radius, (255,), -1, cv2.LINE_AA)


def scatter(chance: Chance, picture: Floats, size: float) -> None:
    """Lay a token, coin, card, word or scribble on the floor."""
    mask = np.zeros((SIDE, SIDE), np.uint8)
    _mark(chance, mask, int(chance.integers(SIDE)), int(chance.integers(SIDE)), size)
    cover = mask.astype(np.float32) / 255
    if chance.random() < 0.6:
        darken(picture, 0.6 * cv2.blur(np.roll(cover, chance.integers(-4, 5, 2), (0, 1)), (5, 5)))
    light = np.ones_like(cover)
    if chance.random() < 0.5:
        inward = cv2.distanceTransform(mask, cv2.DIST_L2, 5)
        light += chance.uniform(0, 0.6) * np.cos(
            inward.clip(0, chance.uniform(3, 14)) * chance.uniform(0.3, 1)
        )
        light *= np.exp(chance.uniform(0, 0.35) * noise(chance, chance.uniform(2, 7)))
    lay(picture, tinted(light, paint(chance, (0, 0.9), (0.05, 1))), cover)


def print_tile(chance: Chance, picture: Floats, size: float) -> None:
    """Lay a square as large as a die, blank or with writing on it: a sticker, a key or a game's tile."""
    side, rows = int(size * chance.uniform(0.8, 1.4)), int(chance.integers(0, 6))
    ink = np.zeros((side, side), np.uint8)
    for row in range(rows):
        words = "".join(chance.choice(list("ABCEFGHKLMNPRSTUVWXYZaeghkmrstw23457#+"), rows + rows // 2))
        height = 0.7 * side / rows
        scale = cv2.getFontScaleFromHeight(0, max(3, int(0.85 * height)))
        cv2.putText(
            ink, words, (side // 8, int(0.12 * side + (row + 1) * height)), 0, scale, (255,), 1, cv2.LINE_AA
        )
    place: Floats = cv2.getRotationMatrix2D((side / 2, side / 2), chance.uniform(0, 360), 1)
    place[:, 2] += chance.uniform(0, SIDE - side, 2)
    for mask in (np.full_like(ink, 255), ink):
        cover = cv2.warpAffine(mask, place, (SIDE, SIDE)) / 255
        lay(picture, tinted(np.ones_like(cover), everyday_paint(chance)), cover)


def reach_over(chance: Chance, picture: Floats, tip: Floats, size: float) -> Floats:
    """Lay fingers or a wand over everything, ending near `tip`. Gives what they hide."""
    wand, angle = chance.random() < 0.25, chance.uniform(0, 6.28)
    radius = size * (chance.uniform(0.08, 0.25) if wand else chance.uniform(0.35, 0.9))
    colour = paint(chance) if wand or chance.random() < 0.12 else skin(chance)
    hidden = np.zeros((SIDE, SIDE), np.float32)
    for finger in range(1 if wand else chance.integers(1, 4)):
        cos, sin = float(np.cos(angle + 0.08 * finger)), float(np.sin(angle + 0.08 * finger))
        x, y = _X - float(tip[0]), _Y - float(tip[1])
        along = x * cos + y * sin + chance.uniform(-0.3, 1.5 if wand else 0.5) * size
        across = y * cos - x * sin - finger * radius * chance.uniform(1.9, 2.5)
        away = cv2.magnitude(np.minimum(along, 0), across) / radius
        cover = ((1 - away) * radius / chance.uniform(1, 3) + 0.5).clip(0, 1)
        shadow = cv2.blur(np.roll(cover, chance.integers(-14, 15, 2), (0, 1)), (15, 15))
        darken(picture, chance.uniform(0, 0.7) * shadow)
        light = (
            1 - chance.uniform(0.2, 0.7) * away.clip(0, 1) ** 2 + chance.uniform(-0.3, 0.3) * across / radius
        )
        if not wand and chance.random() < 0.4:
            light += 0.35 * (cv2.magnitude(along * 0.8, across) < 0.6 * radius)  # a nail
        lay(picture, tinted(light.clip(0.05, 2) * (1 + 0.04 * noise(chance, 5)), colour), cover)
        hidden = np.maximum(hidden, cover)
    return hidden
