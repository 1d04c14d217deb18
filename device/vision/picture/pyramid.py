"""A picture at each size that the reader needs, each made, or decoded, only when it is first asked for."""

import cmath
import copy
import math

import cv2
import numpy as np

from device.ports import Encoded, EncodedFrame, Frame
from device.vision.picture.arrays import Pixels
from device.vision.picture.close_ups import CLOSE_UP_DIE_PX, CLOSE_UP_PX, Linear, Pose, halved, warped
from device.vision.picture.plane import Box, Plane, plane_of

THUMBNAIL_PX = 200  # along the longer side, roughly
ENOUGH_DIE_PX = CLOSE_UP_DIE_PX // 2  # the classifier sees a die so, and more is not worth decoding
_SHRINKS = (8, 4, 2, 1)  # what a JPEG can be decoded at


class Pyramid:
    """Poses are on `plane`, which at first is the whole picture itself, whatever size it was decoded at."""

    def __init__(self, pixels: Pixels) -> None:
        self.height, self.width = pixels.shape[:2]
        self._levels, self._least_shrink = [pixels], 1
        self.plane = plane_of(None, self.width, self.height)

    def seen_on(self, plane: Plane) -> "Pyramid":
        """The same picture on another plane. The two share whatever either decodes."""
        other = copy.copy(self)
        other.plane = plane
        return other

    def level(self, shrink: float) -> tuple[Pixels, int]:
        """The smallest halving that shrinks by no more than this (or else the largest), and its shrink."""
        depth = max(0, int(math.log2(min(shrink, self.height, self.width) / self._least_shrink)))
        while len(self._levels) <= depth:
            self._levels.append(halved(self._levels[-1]))
        return self._levels[depth], self._least_shrink * 2**depth

    def close_up(self, pose: Pose) -> Pixels:
        """The top face upright, square and CLOSE_UP_DIE_PX wide, with a little of what lies round it."""
        place, steps = self.plane.near(pose.place)
        pixels, shrink = self.level(pose.size * math.sqrt(abs(steps.area)) / CLOSE_UP_DIE_PX)
        upright = Linear(cmath.rect(pose.size / shrink / CLOSE_UP_DIE_PX, pose.angle))
        return warped(pixels, (place + 0.5 + 0.5j) / shrink - (0.5 + 0.5j), steps.after(upright), CLOSE_UP_PX)

    def part(self, box: Box, width: int, height: int) -> Pixels:
        """This box of the plane as a picture of this size, without smoothing."""
        left, top, right, bottom = box
        across, down = (right - left) / width, (bottom - top) / height
        steps = self.plane.near(complex(left + right, top + bottom) / 2)[1]
        pixels, shrink = self.level(across * math.sqrt(abs(steps.area)) / 1.4)
        if self.plane.is_flat:
            rows, columns = slice(top // shrink, bottom // shrink), slice(left // shrink, right // shrink)
            return cv2.resize(pixels[rows, columns], (width, height))
        to_plane = ((across, 0, left + across / 2 - 0.5), (0, down, top + down / 2 - 0.5), (0, 0, 1))
        to_level = np.array(((1, 0, 0.5 - shrink / 2), (0, 1, 0.5 - shrink / 2), (0, 0, shrink)))
        matrix, flags = to_level @ self.plane.matrix @ to_plane, cv2.INTER_LINEAR | cv2.WARP_INVERSE_MAP
        return cv2.warpPerspective(
            pixels, matrix, (width, height), flags=flags, borderMode=cv2.BORDER_REPLICATE
        )

    def colour_at(self, point: complex) -> list[int] | None:
        place = self.plane.to_picture(point)
        pixels, shrink = self.level(1)
        row, column = math.floor(place.imag / shrink), math.floor(place.real / shrink)
        inside = 0 <= row < pixels.shape[0] and 0 <= column < pixels.shape[1]
        return list(pixels[row, column].tolist()) if inside else None

    def glimpse(self) -> Pixels | None:
        """A small picture that costs less than the thumbnail, if there is such a thing."""
        return None

    def thumbnail(self) -> Pixels:
        return cv2.resize(self._levels[0], self._size_with(THUMBNAIL_PX))

    def _size_with(self, longer_side: float) -> tuple[int, int]:
        """The width and height when it is shrunk to this."""
        step = max(1.0, max(self.width, self.height) / longer_side)
        return max(1, round(self.width / step)), max(1, round(self.height / step))


class _EncodedPyramid(Pyramid):
    def __init__(self, encoded: Encoded, smallest_die_px: float) -> None:
        self.width, self.height = encoded.size
        self._encoded, self._levels = encoded, []
        self.plane = plane_of(None, self.width, self.height)
        self._least_shrink = next((n for n in _SHRINKS if smallest_die_px / n >= ENOUGH_DIE_PX), 1)

    def level(self, shrink: float) -> tuple[Pixels, int]:
        if not self._levels:
            self._levels.append(self._encoded.decode(self._least_shrink))
        return super().level(shrink)

    def thumbnail(self) -> Pixels:
        """Decoding at any size costs most of what the whole does, so this is made from the one decoding."""
        longer = max(self.width, self.height)
        width, height = self._size_with(min(max(longer / 8, 0.8 * THUMBNAIL_PX), 1.2 * THUMBNAIL_PX))
        # Interpolating to twice the size and halving is nearly as smooth as halving all the way, and quicker.
        return halved(cv2.resize(self.level(1)[0], (2 * width, 2 * height)))

    def glimpse(self) -> Pixels | None:
        return self._encoded.decode(_SHRINKS[0])


def size_of(frame: Frame) -> tuple[int, int]:
    """Its width and height, without decoding it."""
    if isinstance(frame, EncodedFrame):
        return frame.encoded.size
    return frame.pixels.shape[1], frame.pixels.shape[0]


def pyramid_of(frame: Frame, smallest_die_px: float) -> Pyramid:
    """An undecoded frame is decoded only as large as dice of this size need; whole, if that is 0."""
    if isinstance(frame, EncodedFrame):
        return _EncodedPyramid(frame.encoded, smallest_die_px)
    return Pyramid(frame.pixels)
