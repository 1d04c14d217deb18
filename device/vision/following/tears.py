"""Tell a torn frame, whose lower part has slid or changed colour, from a real change of the whole picture."""

import cv2
import numpy as np

from device.vision.picture.arrays import Pixels

JUMP = 14  # levels; a pixel of the thumbnail that changes by more between two frames has jumped
MOST_HELD = 2  # no more frames than this are skipped in a row
_MISSING = 128  # what libjpeg fills in where a frame's data runs out


def _ends_blank(thumbnail: Pixels) -> bool:
    return bool(abs(thumbnail.item(-1, -1, 0) - _MISSING) <= 1 and np.ptp(thumbnail[-1, -12:]) <= 1)


def _jumps(one: Pixels, other: Pixels) -> bool:
    """Whether the change looks like a tear: a whole row has jumped, or most of one of the bottom rows.

    Most of a row elsewhere is not enough, since four hands can change that much.
    """
    if _ends_blank(one) != _ends_blank(other):
        return True
    same = cv2.inRange(cv2.absdiff(one, other), (0, 0, 0), (JUMP, JUMP, JUMP))
    kept = cv2.reduce(same, 1, cv2.REDUCE_SUM, dtype=cv2.CV_32S).ravel().tolist()
    whole_row = 255 * same.shape[1]
    return bool(min(kept) < 0.01 * whole_row or min(kept[-3:]) < 0.35 * whole_row)


class TearGuard:
    """A real change is still there in the next frame, and a tear is not."""

    def __init__(self, thumbnail: Pixels) -> None:
        self._trusted = thumbnail
        self._held: list[Pixels] = []
        self._in_motion = False  # as under a hand-held camera, whose every frame jumps

    def trusts(self, thumbnail: Pixels) -> bool:
        jumped = thumbnail is not self._trusted and _jumps(thumbnail, self._trusted)
        confirmed = bool(self._held) and not _jumps(thumbnail, self._held[-1]) and not _ends_blank(thumbnail)
        if jumped and not (confirmed or self._in_motion or len(self._held) == MOST_HELD):
            self._held.append(thumbnail)
            return False
        self._trusted, self._held, self._in_motion = thumbnail, [], jumped and not confirmed
        return True
