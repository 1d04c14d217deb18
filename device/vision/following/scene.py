"""The dice that the latest frame shows, kept up by reading only what has changed."""

import math
from collections.abc import Mapping

from device.vision.calibration import Calibration
from device.vision.following.changes import Changes
from device.vision.picture.close_ups import Pose
from device.vision.picture.pyramid import Pyramid
from device.vision.reader import (
    MOST_SPOTS,
    dice_at,
    joined,
    learned_sizes,
    of_likely_size,
    survey,
    tray_box,
)
from device.vision.reading.classifier import Reading, classify
from device.vision.reading.finder import Sizes, any_size, find_spots

SEARCH_EVERY_S = 0.1  # the finder runs this often at most; a die must rest for longer, so nothing is delayed
FORGET_SIZE_S = 3.0  # after this long with no dice, the next ones may be of any size


class Scene:
    def __init__(self, picture: Pyramid, at: float) -> None:
        self.changes = Changes(picture, at)
        self.readings: list[Reading] = []
        self._guessed: Sizes | None = None
        self._dice_seen_at = at
        self._searched_at = -math.inf

    def read_whole(
        self, picture: Pyramid, calibration: Calibration | None, sizes: Sizes | None = None
    ) -> None:
        if picture.plane != self.changes.plane:
            self.changes.use_plane(picture.plane)
            self._guessed = sizes
        self.readings = survey(picture, calibration, sizes)

    def update(
        self,
        picture: Pyramid,
        at: float,
        changed: bool,
        calibration: Calibration | None,
        hidden: Mapping[Pose, int],
    ) -> bool:
        """Read what has changed, and say whether anything had. A hand may uncover the `hidden` faces."""
        self._guess_sizes(at)
        if not changed and not self.changes.waiting():
            return False
        if changed:
            self._check(picture, at, hidden)
        if self.changes.shaken or at - self._searched_at >= SEARCH_EVERY_S:
            self._search(picture, at, calibration)
        self.readings = of_likely_size(self.readings, learned_sizes(calibration))
        return True

    def _guess_sizes(self, at: float) -> None:
        sizes = [reading.pose.size for reading in self.readings if not reading.doubt]
        if len(sizes) > 1:
            self._guessed, self._dice_seen_at = (min(sizes), max(sizes)), at
        elif self._guessed and at - self._dice_seen_at > FORGET_SIZE_S:
            self._guessed = None
            self.changes.unread_all()

    def _check(self, picture: Pyramid, at: float, hidden: Mapping[Pose, int]) -> None:
        """Look again at each known place that has changed, so that no reading outlives its die by a frame."""
        kept, places = [], []
        for reading in self.readings:
            if self.changes.last_change(reading.pose) < at:
                kept.append(reading)
            else:
                places.append(reading.pose)
        places += [
            pose
            for pose in hidden
            if self.changes.last_change(pose) == at and all(pose.apart(other) > 0.2 for other in places)
        ]
        places = [pose for pose in places if self.changes.has_detail(pose)]
        was_sure = {reading.pose: reading.face for reading in self.readings if not reading.doubt}
        # A hand or a tumbling die is not worth a careful look. Once it has come to rest, `_search` gives one.
        can_wait = {pose for pose in places if pose not in was_sure}
        readings = classify(picture, places, patient=False, faces={**hidden, **was_sure}, can_wait=can_wait)
        found = list(zip(places, readings, strict=True))
        again = [die for pose, die in found if die and pose in was_sure]
        new = [die for pose, die in found if die and pose not in was_sure]
        self.readings = joined(picture, [*kept, *again], new) if again or new else kept

    def _search(self, picture: Pyramid, at: float, calibration: Calibration | None) -> None:
        """Look for new dice in the parts that have changed and come to rest."""
        sizes = learned_sizes(calibration) or self._guessed
        known = [reading.pose for reading in self.readings if not reading.doubt]
        left, top, right, bottom = tray_box(picture, calibration)
        spots = []
        for box in self.changes.to_read(known, sizes[1] if sizes else picture.width / 10, at):
            box = max(box[0], left), max(box[1], top), min(box[2], right), min(box[3], bottom)
            self._searched_at = at
            spots += find_spots(picture, box, sizes or any_size(picture.width, picture.height), MOST_SPOTS)
        places = [
            pose
            for _, pose in spots
            if all(pose.apart(other) > 0.5 for other in known) and self.changes.worth_classifying(pose, at)
        ]
        if places:
            older = [r for r in self.readings if not r.doubt or all(r.pose.apart(p) > 0.3 for p in places)]
            self.readings = dice_at(picture, places, older, patient=False)
