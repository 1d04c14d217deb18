"""One die in three dimensions: a rounded cube with dimpled pips, ray-cast and lit in linear light."""

from dataclasses import dataclass

import cv2
import numpy as np

from device.vision.picture.arrays import Floats
from device.vision.reading.pips import PIP_PLACES
from training.emblems import MASK_PX
from training.makes import Make
from training.paints import Chance

_RED = np.array((0.02, 0.02, 0.5))
_GOLD = np.array([[0.15], [0.5], [0.8]], np.float32)
REFRACTION = 1.5  # of acrylic


@dataclass(frozen=True)
class Lamp:
    towards: Floats  # a unit vector in the camera's axes: x right, y down, z towards the camera
    ambient: float
    spread: float  # its angular radius, in radians
    shine: float


def _surface(points: Floats, make: Make) -> Floats:
    """The distance from each point to the die."""
    beyond = np.maximum(abs(points) - (0.5 - make.edge), 0)
    distance = np.sqrt((beyond * beyond).sum(0)) - make.edge
    if make.ball < 1:
        return np.asarray(np.maximum(distance, np.sqrt((points * points).sum(0)) - make.ball))
    return np.asarray(distance)


def _cast(make: Make, pose: Floats, x: Floats, y: Floats) -> tuple[Floats, Floats, Floats]:
    """Where each ray comes nearest the die, the normal there (in the die's axes), and how far it misses."""
    ray = -pose[2][:, None] + np.float32(1e-6)
    start = pose[0][:, None] * x + pose[1][:, None] * y
    depth = ((-0.5 * np.sign(ray) - start) / ray).max(0).clip(-0.9, 0.9)
    points = start + depth * ray
    miss = _surface(points, make)
    for _ in range(6):
        onward = points + ray * (1.2 * miss)
        nearer = _surface(onward, make)
        points = np.where(nearer < miss, onward, points)
        miss = np.minimum(miss, nearer)
    normal = np.maximum(abs(points) - (0.5 - make.edge - 0.01), 1e-6) * np.sign(points)
    normal /= np.sqrt((normal * normal).sum(0)) + 1e-9
    if make.ball < 1:
        radius = np.sqrt((points * points).sum(0))
        normal += ((radius - make.ball + 0.03) / 0.03).clip(0, 1) * (points / radius - normal)
    return points, normal, miss


def _from_pips(u: Floats, v: Floats, face: int, make: Make) -> tuple[Floats, Floats]:
    """The offset of each point of a face from its nearest pip, in pip radii."""
    pips = make.pips
    stretch = {2: pips.two, 6: pips.six}.get(face, (1, 1))
    places = (np.array(PIP_PLACES[face]) * pips.step * stretch).clip(-0.31, 0.31).astype(np.float32)
    du, dv = u - places[:, :1], v - places[:, 1:]
    nearest = (du * du + dv * dv).argmin(0)
    radius = pips.ace if face == 1 else pips.radius
    return (u - places[nearest, 0]) / radius, (v - places[nearest, 1]) / radius


def _marbling(chance: Chance, points: Floats, fineness: float) -> Floats:
    """Waves through the die, bent by other waves. From about -1 to 1."""
    bend = np.sin(
        chance.normal(0, 5, (3, 3)).astype(np.float32) @ points + chance.random((3, 1), np.float32) * 6
    )
    bent = points + bend * np.float32(chance.uniform(0.05, 0.3))
    waves = chance.normal(0, fineness, (3, 3)).astype(np.float32) @ bent
    return np.asarray(np.sin(waves + chance.random((3, 1), np.float32) * 6).sum(0) / 1.7)


def _body(chance: Chance, make: Make, points: Floats) -> Floats:
    colour = np.repeat(make.body.astype(np.float32)[:, None], points.shape[1], 1)
    if make.swirl is not None:
        waves = _marbling(chance, points, chance.uniform(1.2, 3.8) ** 2)
        share = waves * chance.uniform(1, 5) + chance.normal(0.4, 0.6)
        colour += share.clip(0, 1) * (make.swirl[:, None] - colour)
    if make.pearl:
        streaks = make.pearl * _marbling(chance, points, chance.uniform(3, 16))
        colour *= np.exp(1.2 * streaks)
        colour += (streaks - 0.2).clip(0) * chance.uniform(0, 0.45) ** 2 * 2
    if make.veins is not None:
        waves = _marbling(chance, points, chance.uniform(3, 12))
        share = chance.uniform(0.4, 1) * np.exp(-((waves / chance.uniform(0.1, 0.4)) ** 2))
        colour += share * (make.veins[:, None] - colour)
    if make.specks is not None:
        side = round(points.shape[1] ** 0.5)
        grains = chance.standard_normal((int(side / chance.uniform(1, 2.2)),) * 2, np.float32)
        share = (2 * (cv2.resize(grains, (side, side)).ravel() - chance.uniform(0.3, 1.3))).clip(0, 0.8)
        colour += share * (make.specks[:, None] - colour)
    return np.asarray(colour.clip(0, 1))


def _printed(mask: Floats, u: Floats, v: Floats) -> Floats:
    row, column = (((place + 0.5) * MASK_PX).astype(int).clip(0, MASK_PX - 1) for place in (v, u))
    return np.asarray(mask[row, column])


def _see_through(
    chance: Chance, make: Make, faces: list[int], points: Floats, normal: Floats, ray: Floats
) -> Floats:
    """How much light comes from inside a clear die: rays are bent, and meet other faces' pips from behind."""
    cosine = -(ray * normal).sum(0)
    inner = np.sqrt(1 - (1 - cosine**2) / REFRACTION**2)
    heading = ray / REFRACTION + (cosine / REFRACTION - inner) * normal + np.float32(1e-6)
    light, every = np.ones(points.shape[1], np.float32), np.arange(points.shape[1])
    for strength in (chance.uniform(-0.8, 3), chance.uniform(-0.5, 2)):
        distances = (0.5 * np.sign(heading) - points) / heading
        axes = distances.argmin(0)
        points = points + heading * distances[axes, every]
        for axis, shown in enumerate(faces):
            on = np.flatnonzero(axes == axis)
            reach = np.hypot(
                *_from_pips(points[(axis + 1) % 3, on], points[(axis + 2) % 3, on], 7 - shown, make)
            )
            light[on] *= np.exp(chance.normal(-0.1, 0.4)) * (1 + strength * (2.4 - 2 * reach).clip(0, 1))
        heading[axes, every] *= -1
    return light.clip(0.1, 4)


def _curls(chance: Chance, place: Floats, from_pip: Floats) -> Floats:
    """Where a moulded face mirrors a small lamp. It sinks towards its middle, but stands up round each pip.

    `place` and `from_pip` are complex numbers, in die sides and in pip radii.
    """
    reach = abs(from_pip) + 1e-6
    slope = 2.5 * place - chance.uniform(0.8, 2.6) * from_pip / reach * np.exp(-(reach - 1).clip(0))
    slope += complex(*chance.normal(0, 0.16, 2))
    return np.asarray(np.exp(-((abs(slope) / chance.uniform(0.12, 0.4)) ** 2)))


def _pipped(
    chance: Chance, make: Make, face: int, points: Floats, normal: Floats, ray: Floats, size: float
) -> tuple[Floats, Floats]:
    """The paint at each point, and how much of it is ink. Dimples are pressed into `normal`."""
    sides = [int(side) for side in chance.permutation(3) + 1 if side not in (face, 7 - face)]
    faces = [*(side if chance.random() < 0.5 else 7 - side for side in sides), face]
    colour = _body(chance, make, points)
    if make.clear:
        # Light is trapped along the edges.
        inner = np.sort(abs(points), 0)[1]
        colour *= 1 + make.clear * chance.uniform(-0.7, 1.6) * np.exp(-(((inner - 0.42) / 0.06) ** 2))
        colour *= _see_through(chance, make, faces, points, normal, ray) ** make.clear
        colour = np.minimum(colour, 0.9) * (1 - 0.45 * make.clear * chance.random())
    inked = np.zeros(points.shape[1], np.float32)
    axes = abs(points).argmax(0)
    for axis, shown in enumerate(faces):
        on = np.flatnonzero(axes == axis)
        a, b = (axis + 1) % 3, (axis + 2) % 3
        if axis < 2 and chance.random() < 0.5:
            a, b = b, a
        u, v = points[a, on], points[b, on]
        ink = (_RED if shown in make.pips.red else make.ink).astype(np.float32)[:, None]
        if (picture := make.picture_on(shown)) is not None:
            zoom = 1.12 if make.ball < 0.75 else 1
            colour[:, on] += _printed(picture, u * zoom, v * zoom) * (ink - colour[:, on])
            continue
        if make.serial is not None and shown % 2 == 0:
            colour[:, on] += _printed(make.serial, u, v) * (_GOLD - colour[:, on])
        du, dv = _from_pips(u, v, shown, make)
        reach = np.hypot(du, dv)
        inside = ((1 - reach) * make.pips.radius * size + 0.5).clip(0, 1)
        if make.metallic:  # a metal dimple mirrors the room: bright on one side and dark on the other
            x, y = chance.normal(0, 0.4, 2)
            glint = np.exp(-((du - x) ** 2 + (dv - y) ** 2) * 3)
            ink = ink * (1 + make.metallic * (1.1 * glint - 0.55)) + 0.25 * make.metallic * glint**3
        colour[:, on] += inside * (ink - colour[:, on])
        colour[:, on] *= 1 + make.ring * np.exp(-(((reach - 1) / 0.25) ** 2))
        if make.glint and axis == 2:
            x, y = chance.normal(0, 1, 2)
            on_one_side = (0.6 + (x * (u + 0.15 * du) + y * (v + 0.15 * dv)) * 2.5).clip(0, 1)
            colour[:, on] += make.glint * on_one_side * np.exp(-(((reach - 1.15) / 0.22) ** 2))
        if make.sunk and axis == 2:
            colour[:, on] += make.sunk * (1 - inside) * _curls(chance, u + 1j * v, du + 1j * dv)
        normal[a, on] -= make.dimple * inside * du
        normal[b, on] -= make.dimple * inside * dv
        inked[on] = inside
    return colour, inked


def render(
    chance: Chance, make: Make, face: int, pose: Floats, size: float, lamp: Lamp, glare: float
) -> tuple[Floats, Floats, Floats]:
    """A square picture of the die, its cover, and the colour of its top face without the glare.

    `pose` turns the die's axes into the camera's, and `size` is its side in pixels.
    """
    pose = pose.astype(np.float32)
    half = int(size * min(make.ball, 0.5 * float(abs(pose[:2]).sum(1).max()))) + 2
    y, x = np.mgrid[-half : half + 1, -half : half + 1].reshape(2, -1).astype(np.float32) / np.float32(size)
    points, normal, miss = _cast(make, pose, x, y)
    colour, inked = _pipped(chance, make, face, points, normal, -pose[2][:, None], size)
    normal = pose @ (normal / (np.sqrt((normal * normal).sum(0)) + 1e-9))
    top, towards = pose[:, 2], lamp.towards.astype(np.float32)
    low_light = chance.triangular(-0.1, 0.1, 0.8)  # how much less of the room's light reaches the sides

    def lit(facing: Floats) -> Floats:
        direct = (towards @ facing).clip(0) / max(float(towards @ top), 0.5)
        return np.asarray(
            lamp.ambient * (1 - low_light + low_light * (top @ facing)) + (1 - lamp.ambient) * direct
        )

    colour *= lit(normal) * (1 - 0.15 * make.dimple * inked)
    mirrored = 2 * normal[2] * normal - np.array([[0], [0], [1]], np.float32)
    top_mirrored = 2 * top[2] * top - np.array([0, 0, 1], np.float32)
    flat = ((top @ normal - 0.93) / 0.06).clip(0, 1)
    spot = np.exp((towards @ mirrored - 1) / lamp.spread**2)
    colour += make.gloss * (lamp.shine * spot * (1 - flat) + 0.02 + 0.15 * (1 - normal[2].clip(0, 1)) ** 4)
    if make.gloss > 0.5:  # a window or a second lamp
        other = np.append(chance.normal(0, 1, 2), 0.5).astype(np.float32)
        colour += (
            chance.uniform(0, 0.8) ** 2
            * np.exp((other @ mirrored / np.linalg.norm(other) - 1) * 25)
            * (1 - flat)
        )
    if glare:
        wash = np.exp((top_mirrored @ mirrored - 1) / chance.uniform(0.15, 0.45) ** 2)
        slope = chance.normal(0, 0.5, 2).astype(np.float32)
        if make.dimple:  # a hollow pip mirrors less of the lamp
            wash *= 1 - 0.6 * inked
        colour += glare * wash * np.exp(slope[0] * x + slope[1] * y)
    side = 2 * half + 1
    cover = (1 - miss * size).clip(0, 1).reshape(side, side)
    body = make.body * lit(top[:, None]) + 0.02 * make.gloss
    return cv2.merge(list(colour.astype(np.float32).reshape(3, side, side))), cover, body
