"""Which parts of the picture have changed, measured on a thumbnail so that a still frame costs little."""

from collections.abc import Callable
from functools import lru_cache, partial

import cv2
import numpy as np

from device.vision.picture.arrays import Pixels
from device.vision.picture.close_ups import Pose
from device.vision.picture.plane import Box, Plane
from device.vision.picture.pyramid import Pyramid

# A cell has changed if it differs by more than the noise, which is taken to lie between these levels.
LEAST_CHANGE, MOST_NOISE = 6, 30
# The smallest three quarters of the differences average half a standard deviation of the noise,
# so ten times their mean is five standard deviations.
NOISE_REACH = 10
# A part of the picture that never comes to rest is read this often; sooner if the camera is what moves.
PATIENCE_S, SHAKEN_PATIENCE_S = 0.3, 0.1
# The picture is shaken if this many of the 28 blocks round the edge of an 8 by 8 grid change together.
SHAKEN_BLOCKS = 12
# The rest of the picture counts as still if no more than STRAY_CELLS changed in the last LATELY_S.
LATELY_S, STRAY_CELLS = 0.2, 6
STILL_S = 0.3  # with no change for this long, the table lies still
WIDESPREAD = 0.08  # of the cells
_NEIGHBOURS = np.ones((3, 3), np.uint8)


def _cells(plane: Plane, shape: tuple[int, int], pose: Pose, reach: float) -> tuple[slice, slice]:
    place, wide, tall = pose.place, reach * pose.size, reach * pose.size
    if not plane.is_flat:
        place, steps = plane.near(place)
        wide *= abs(steps.turn + steps.skew.conjugate())
        tall *= abs(steps.turn - steps.skew.conjugate())
    across, down = plane.width / shape[0], plane.height / shape[1]
    x, wide = place.real / across, wide / across
    y, tall = place.imag / down, tall / down
    top, left = min(int(y - tall), shape[1] - 1), min(int(x - wide), shape[0] - 1)
    return slice(max(0, top), max(0, int(y + tall)) + 1), slice(max(0, left), max(0, int(x + wide)) + 1)


class Stillness:
    """While the table lies still, a glimpse of each frame is enough to show that it has stayed so."""

    def __init__(self, at: float) -> None:
        self._stirred_at = at
        self._glimpse: Pixels | None = None  # of the last frame that was looked at properly

    def stir(self, at: float) -> None:
        self._stirred_at = at
        self._glimpse = None

    def lasts(self, picture: Pyramid, at: float) -> bool:
        """Whether this frame is as the last was, so that it need not be looked at."""
        if at - self._stirred_at < STILL_S or (glimpse := picture.glimpse()) is None:
            return False
        if self._glimpse is None:
            self._glimpse = glimpse
        elif cv2.norm(glimpse, self._glimpse, cv2.NORM_INF) > LEAST_CHANGE:
            self.stir(at)
        else:
            return True
        return False


class Changes:
    """A cell is one pixel of the thumbnail.

    Each is compared with how it looked when it last changed, and not with the frame before, so that slow
    changes add up and are noticed. A changed cell is "unread" until `to_read` has handed it to the finder.
    """

    plane: Plane  # that the poses given to it are on
    cells: Callable[[Pose, float], tuple[slice, slice]]  # those within so many die sides of a pose

    def __init__(self, picture: Pyramid, at: float) -> None:
        self.width, self.height, self.thumbnail = picture.width, picture.height, picture.thumbnail()
        self._shape = self.thumbnail.shape[1], self.thumbnail.shape[0]
        self._across, self._down = self.width / self._shape[0], self.height / self._shape[1]
        self._reference = self.thumbnail.copy()
        self._changed_at = np.full(self.thumbnail.shape[:2], at, float)
        self._moving: Pixels = np.zeros(self.thumbnail.shape[:2], np.uint8)
        self._unread: Pixels = np.zeros_like(self._moving)
        self._unread_since = self._changed_at.copy()
        self._stillness = Stillness(at)
        self.shaken = False  # changing all round the edge, as when the tray or the camera moves
        self.threshold = float(LEAST_CHANGE)
        self.use_plane(picture.plane)

    def use_plane(self, plane: Plane) -> None:
        self.plane = plane
        self.cells = lru_cache(512)(partial(_cells, plane, self._shape))  # each frame asks about every die

    def thumbnail_of(self, picture: Pyramid, at: float) -> Pixels:
        """If the table has stayed still, this is the very thumbnail that was last taken."""
        return self.thumbnail if self._stillness.lasts(picture, at) else picture.thumbnail()

    def take(self, thumbnail: Pixels, at: float, exposure: float) -> bool:
        """Whether anything has changed in this frame."""
        if thumbnail is self.thumbnail:
            return False
        self.thumbnail = thumbnail
        gap = cv2.absdiff(self.thumbnail, self._reference)
        self.threshold = max(LEAST_CHANGE, 0.065 * exposure)
        if (widest := cv2.norm(gap, cv2.NORM_INF)) > self.threshold:
            sample = np.sort(gap[::7, ::7, 1], None, "stable")
            noise = NOISE_REACH * cv2.mean(sample[: len(sample) * 3 // 4 + 1])[0]
            self.threshold = max(self.threshold, min(noise, MOST_NOISE))
        if widest <= self.threshold:
            self._moving.fill(0)
            self.shaken = False
            return False
        self._stillness.stir(at)
        changed = self._is_marked(gap)
        np.putmask(self._changed_at, changed, at)
        self._moving = cv2.dilate(changed, _NEIGHBOURS)
        np.putmask(self._unread_since, self._moving > self._unread, at)
        self._unread |= self._moving
        cv2.copyTo(self.thumbnail, self._moving, self._reference)
        blocks = cv2.resize(cv2.resize(self._moving, (64, 64)), (8, 8), interpolation=cv2.INTER_AREA) > 8
        self.shaken = int(blocks.sum() - blocks[1:-1, 1:-1].sum()) >= SHAKEN_BLOCKS
        return True

    def _is_marked(self, gaps: Pixels) -> Pixels:
        """A mask of the cells where the gap in any colour is more than noise."""
        over = cv2.cvtColor(
            cv2.threshold(gaps, self.threshold, 255, cv2.THRESH_BINARY)[1], cv2.COLOR_BGR2GRAY
        )
        return cv2.threshold(over, 0, 255, cv2.THRESH_BINARY)[1]

    def last_change(self, pose: Pose) -> float:
        return cv2.minMaxLoc(self._changed_at[self.cells(pose, 0.42)])[1]

    def only_at(self, pose: Pose, at: float) -> bool:
        """Whether only this place has changed lately: no hand is about, and light and lens are still."""
        lately = self._changed_at > at - LATELY_S
        lately[self.cells(pose, 1.5)] = False
        return bool(np.count_nonzero(lately) <= STRAY_CELLS)

    def worth_classifying(self, pose: Pose, at: float) -> bool:
        """Whether this place has come to rest, or has kept changing for too long to wait."""
        if self.last_change(pose) < at:
            return True
        return cv2.minMaxLoc(self._unread_since[self.cells(pose, 0.3)])[0] <= self._overdue(at)

    def has_detail(self, pose: Pose) -> bool:
        """Whether there could be pips here, and not just floor or the back of a hand."""
        spreads = cv2.meanStdDev(self.thumbnail[self.cells(pose, 0.6)])[1]
        return bool(max(spreads.flat) > 0.6 * self.threshold)

    def _overdue(self, at: float) -> float:
        return at - (SHAKEN_PATIENCE_S if self.shaken else PATIENCE_S)

    def is_widespread(self) -> bool:
        """Whether more changed in the last frame than a few dice could."""
        return self.shaken or cv2.countNonZero(self._moving) > WIDESPREAD * self._moving.size

    def waiting(self) -> bool:
        return cv2.countNonZero(self._unread) > 0

    def unread_all(self) -> None:
        self._unread.fill(255)

    def to_read(self, known: list[Pose], die_px: float, at: float) -> list[Box]:
        """Boxes round the parts that have changed and come to rest. Each part is given out only once.

        Bare floor and the `known` dice are left out, since the finder would have nothing to find there.
        """
        still_moving = cv2.dilate(self._moving, _NEIGHBOURS)
        still_moving[self._unread_since <= self._overdue(at)] = 0  # these have waited long enough
        ready: Pixels = cv2.subtract(self._unread, still_moving)
        self._unread = cv2.subtract(self._unread, ready)
        if not cv2.countNonZero(ready):
            return []
        ready &= self._is_marked(cv2.morphologyEx(self.thumbnail, cv2.MORPH_GRADIENT, _NEIGHBOURS))
        for pose in known:
            ready[self.cells(pose, 0.72)] = 0
            if not self.plane.is_flat:  # its sides are no news either
                middle = pose.at((pose.place + self.plane.foot_of(pose).place) / 2)
                ready[self.cells(middle, 0.72)] = 0
        if not cv2.countNonZero(ready):
            return []
        margin = 2 * round(0.9 * die_px / self._across) + 1
        outlines = cv2.findContours(
            cv2.dilate(ready, np.ones((margin, margin), np.uint8)), cv2.RETR_EXTERNAL, cv2.CHAIN_APPROX_SIMPLE
        )[0]
        boxes = [cv2.boundingRect(outline) for outline in outlines]
        # Each look has a fixed cost of about 300 cells, so one look at everything can be the cheaper way.
        if sum(width * height + 300 for _, _, width, height in boxes) > 0.8 * ready.size:
            return [(0, 0, self.width, self.height)]
        return [
            (
                round(x * self._across),
                round(y * self._down),
                round((x + w) * self._across),
                round((y + h) * self._down),
            )
            for x, y, w, h in boxes
        ]
