"""Drawn dice to read, and a camera in virtual time to watch them with."""

import math
from functools import cache
from pathlib import Path

import cv2
import numpy as np

from device.ports import Frame
from device.simulator.drawing import COLOURS, DrawnDie, draw_tray
from device.vision.watcher import Watcher

RENDERED = Path(__file__).with_name("rendered")  # a path-traced wooden tray under a warm lamp
FPS = 15


def row(colour, faces=(1, 2, 3, 4, 5), x=300, y=300, gap=110, angle=20):
    return [DrawnDie(colour, face, x + gap * i, y, angle * (i + 1)) for i, face in enumerate(faces)]


def every_die(gap=110, angle=20):
    return [
        die
        for i, colour in enumerate(COLOURS)
        for die in row(colour, range(1, 7), 300, 110 + 105 * i, gap, angle)
    ]


def told(dice):
    return sorted((die.colour, die.face) for die in dice)


def at(dice, drawn):
    """The seen die that lies where this one was drawn, or None."""
    return next((die for die in dice if math.hypot(die.x - drawn.x, die.y - drawn.y) < 14), None)


def lit(pixels, blue, green=None, red=None):
    return cv2.multiply(pixels, (blue, green or blue, red or blue, 0))


def shifted(pixels, x, y, degrees=0.0):
    matrix = cv2.getRotationMatrix2D((640, 480), degrees, 1)
    matrix[:, 2] += (x, y)
    return cv2.warpAffine(pixels, matrix, (1280, 960), borderMode=cv2.BORDER_REPLICATE)


def grainy(pixels, levels, seed):
    grain = np.random.default_rng(seed).standard_normal(pixels.shape, np.float32) * levels
    return cv2.add(pixels, grain, dtype=cv2.CV_8U)


class Camera:
    def __init__(self, calibration=None):
        self.watcher, self.now, self.sights = Watcher(calibration), 0.0, []

    def film(self, pixels, frames=5, fresh=False):
        for number in range(frames):
            self.now += 1 / FPS
            self.sights.append(self.watcher.see(Frame(pixels, self.now, fresh and not number)))
        return self.sights[-1]

    def show(self, dice, hands=(), frames=5):
        return self.film(draw_tray(dice, hands), frames)

    def learn(self, dice, **options):
        sight = self.show(dice)
        return self.watcher.learn_set([die.id for die in sight.dice + sight.unsure], **options)


@cache
def calibrated(*colours):
    camera = Camera()
    camera.show([])
    assert camera.watcher.learn_tray().ok
    for colour in colours or COLOURS:
        camera.show([])
        assert camera.learn(row(colour)).colour == colour
    return camera.watcher.calibration
