"""Which die is which from frame to frame: when one has come to rest, is only hidden, or is gone."""

import math
import statistics
from collections.abc import Iterator, Sequence

from device.vision.following.changes import Changes
from device.vision.following.identity import (
    SAME_PLACE,
    SAME_PLACE_IN_DOUBT,
    SHADE_SLACK,
    Evidence,
    Track,
    ground_about,
)
from device.vision.following.knocks import SAME_DIE, Move
from device.vision.following.nudges import find_nudge
from device.vision.picture.close_ups import Pose
from device.vision.reader import OVERLAP, Light
from device.vision.reading.classifier import Reading
from device.vision.reading.pips import sharpness

REST_S = 0.12  # a die has come to rest when none of its pixels has changed for this long
RESTLESS_REST_S = 0.26  # or when it has kept its pose for this long, under a flicker or a shaking camera
REPLACING_REST_S = 0.8  # or for this long, if it lies just where another die was hidden
NUDGE_S = 1.5  # how long a lost die may still turn out to have been nudged
JOLT_S = 0.25  # the same for fewer than three dice, once their places have been seen bare
SHAKE_S = 0.5  # how long a shake of the whole picture excuses blur and motion
RESUMING_S = 0.3  # dice that are found this soon after an outage came during it
EMPTY_S = 0.3  # how long a place must look empty, if it is darker or lighter than the floor was
BLURRED = 0.8  # the lens is hunting if most dice have less than this share of their best sharpness
BLUR_S = 1.5  # the longest that a lens hunts
DRIFT = 0.2  # die sides that a hand-held camera may move in a frame


class Tracks:
    """All the known dice. Each frame calls `follow` if anything was read, and then `settle`."""

    def __init__(self, ids: Iterator[int]) -> None:
        self._ids = ids
        self.all: list[Track] = []
        self._shaken_at = self._resumed_at = -math.inf
        self._blurred_since: float | None = None
        self._watched_at = self._outage_began = 0.0

    def resume(self, at: float, since: float | None = None) -> None:
        """The tray was out of sight until now. Dice found now date from `since`, or its last sight."""
        self._outage_began, self._resumed_at = self._watched_at if since is None else since, at

    def shown(self) -> list[Track]:
        return [track for track in self.all if track.shown]

    def hidden(self) -> dict[Pose, int]:
        """The faces of the dice that are out of view, with 0 for one that was never read surely."""
        hidden = (track for track in self.all if track.lost_at is not None and not track.gone)
        return {track.pose: 0 if track.best.doubt else track.best.face for track in hidden}

    def any_hidden_since(self, at: float) -> bool:
        return any(track.lost_at is not None and track.lost_at > at and not track.gone for track in self.all)

    def carry(
        self, dice: Sequence[Track], move: Move, readings: Sequence[Reading], evidence: Evidence
    ) -> None:
        """Start again with these dice, after the view has changed. `readings` are of the whole new view."""
        self.all, free = [track for track in dice if not track.gone], list(readings)
        self._blurred_since = None
        # Dice that were in view choose first: one that was hidden may have been picked up and thrown.
        for track in sorted(self.all, key=lambda track: track.lost_at is not None):
            moved = move.of(track.pose)
            alike = [r for r in free if r.face == track.best.face or r.doubt or track.best.doubt]
            found = min(alike, key=lambda reading: reading.pose.apart(moved), default=None)
            if found and found.pose.apart(moved) < SAME_DIE + 0.2:
                free = [reading for reading in free if reading is not found]
                track.start_again(found, evidence)
            else:
                track.pose = track.told = moved
        self.follow(readings, evidence)

    def follow(self, readings: Sequence[Reading], evidence: Evidence) -> None:
        """Match what the frame shows to what was known."""
        at = evidence.at
        if evidence.changes.shaken:
            self._shaken_at = at
        self.all = [t for t in self.all if not t.gone or t.lost_at is None or at - t.lost_at < NUDGE_S]
        unmatched = {id(reading): reading for reading in readings}
        stale = []
        for track in self.all:
            # A reading carried over from the last frame is the same object, so its track needs no update.
            if track.lost_at is None and id(track.reading) in unmatched:
                del unmatched[id(track.reading)]
            else:
                stale.append(track)
        young = [track for track in self.all if not track.rested and track not in stale]
        if unmatched and len(unmatched) + len(young) >= len(readings) / 2:
            self._allow_for_nudge([reading for reading in readings if not reading.doubt], at)
            # A nudge may show itself over two frames, and the first one's dice were taken for new.
            for track in young:
                if any(
                    not t.gone and t.rested and t.pose.apart(track.reading.pose) < SAME_PLACE for t in stale
                ):
                    self.all.remove(track)
                    unmatched[id(track.reading)] = track.reading
                else:
                    track.move_to(track.reading.pose)
        news, lost = list(unmatched.values()), []
        for track in stale:
            reading = next((r for r in news if not track.gone and evidence.same_die(track, r)), None)
            if reading:
                news = [other for other in news if other is not reading]
                self._update(track, reading, evidence)
            else:
                lost.append(track)
        self.all += [self._new(reading, evidence) for reading in news if reading.doubt != "rolling"]
        self._judge_focus(lost, at)
        for track in lost:
            self._lose(track, readings, evidence)

    def settle(self, changes: Changes, light: Light, at: float, at_once: bool = False) -> bool:
        """Show the dice that have now rested, and say whether there were any."""
        self._watched_at = self._watched_at if light.trouble else at
        lost = [track for track in self.all if track.lost_at is not None and not track.gone]
        for track in lost:
            track.gone = track.empty_since is not None and at - track.empty_since >= EMPTY_S
        waiting = [track for track in self.all if not track.shown and track.lost_at is None]
        for track in waiting:
            quiet = at_once or at - changes.last_change(track.reading.pose) >= REST_S
            replacing = any(other.pose.apart(track.pose) < SAME_PLACE_IN_DOUBT for other in lost)
            steady = track.rested or at - track.found_at >= (
                REPLACING_REST_S if replacing else RESTLESS_REST_S
            )
            if (quiet or (steady and not track.doubt)) and (track.rested or not self._blurred(at)):
                track.rested = track.shown = True
                for other in lost:
                    if not track.doubt and other.pose.apart(track.pose) < OVERLAP:
                        other.gone = True  # a new die lies in its place
        return any(track.shown for track in waiting)

    def _new(self, reading: Reading, evidence: Evidence) -> Track:
        found_at, sharp = evidence.changes.last_change(reading.pose), sharpness(reading.close_up)
        return Track(
            next(self._ids),
            pose=reading.pose,
            told=reading.pose,
            since=self._outage_began if found_at - self._resumed_at < RESUMING_S else found_at,
            found_at=found_at,
            reading=reading,
            best=reading,
            light=evidence.light,
            look=evidence.picture.close_up(reading.pose),
            ground=ground_about(evidence.changes, reading.pose, evidence.light.floor),
            doubt=reading.doubt,
            sharpness=sharp,
            best_sharpness=sharp,
        )

    def _judge_focus(self, lost: Sequence[Track], at: float) -> None:
        """If most known dice grow soft together, it is the lens. Until it is sharp, no die is new."""
        seen = [t for t in self.all if t.lost_at is None and not t.doubt and t not in lost]
        known = [track.best_sharpness for track in self.all if track.rested and not track.best.doubt]
        if not (seen and known):
            return
        usual = statistics.median(known)
        kept = [track.sharpness / track.best_sharpness for track in seen if track.rested]
        if not kept:
            kept = [track.sharpness / usual for track in seen]
        if statistics.median(kept) >= BLURRED:
            self._blurred_since = None
        elif self._blurred_since is None:
            self._blurred_since = at
        elif not self._blurred(at):  # the lens has come to rest out of focus
            for track in seen:
                track.best_sharpness = track.sharpness

    def _blurred(self, at: float) -> bool:
        return self._blurred_since is not None and at - self._blurred_since < BLUR_S

    def _shaken(self, at: float) -> bool:
        return at - self._shaken_at < SHAKE_S

    def _allow_for_nudge(self, sure: Sequence[Reading], at: float) -> None:
        """If the dice have all moved as one, move their tracks along, so that none counts as rolled."""
        known = [track for track in self.all if not track.best.doubt]
        voters = [t for t in known if t.rested and (t.lost_at is None or at - t.lost_at < NUDGE_S)]
        # Dice that were picked up a moment ago would outvote the ones that are left.
        last_lost = max((track.lost_at for track in voters if track.lost_at is not None), default=at)
        voters = [t for t in voters if not t.gone or t.lost_at is None or last_lost - t.lost_at < SHAKE_S]
        if len(voters) < 3:  # one or two dice that were taken away can be thrown to look much as they did
            voters = [t for t in voters if not t.gone or t.lost_at is None or at - t.lost_at < JOLT_S]
        shaken = self._shaken(at)
        nudge = find_nudge([(track.pose, track.best.face) for track in voters], sure, shaken)
        if nudge is None and shaken:  # under a hand-held camera, dice have to come to rest while it drifts
            voters = [track for track in known if track.lost_at is None]
            nudge = find_nudge([(track.pose, track.best.face) for track in voters], sure, shaken, DRIFT)
        if nudge is None:
            return
        for track in self.all:
            moved = nudge.of(track.pose)
            if track.gone and track in voters and (shaken or moved.apart(track.pose) > SAME_PLACE):
                track.gone = all(moved.apart(reading.pose) > SAME_PLACE for reading in sure)
            track.move_to(moved)

    def _update(self, track: Track, reading: Reading, evidence: Evidence) -> None:
        doubt = "" if reading.doubt and evidence.is_only_shaded(track, reading) else reading.doubt
        if doubt and not track.doubt:
            track.shown = False  # most likely a passing hand, so it is not reported as unsure
        track.reading, track.doubt, track.lost_at, track.empty_since = reading, doubt, None, None
        track.sharpness = sharpness(reading.close_up)
        if not reading.doubt:
            track.best_sharpness = max(track.best_sharpness, track.sharpness)
        if track.best.doubt:
            track.move_to(reading.pose)
        if track.best.doubt or (not reading.doubt and evidence.better_lit(track, reading)):
            track.best, track.light = reading, evidence.light
            track.look = evidence.picture.close_up(track.pose)
            track.ground = ground_about(evidence.changes, reading.pose, evidence.light.floor)

    def _lose(self, track: Track, readings: Sequence[Reading], evidence: Evidence) -> None:
        """Its die was not read in this frame. It counts as hidden, unless it is seen to have gone."""
        if not track.rested:
            self.all.remove(track)
            return
        was_here, track.shown, at = track.lost_at is None, False, evidence.at
        if was_here:
            track.lost_at, track.bare_at = at, None
        changed = was_here or evidence.changes.last_change(track.pose) >= at - REST_S
        if track.gone or evidence.light.trouble or self._blurred(at) or not changed:
            return
        if track.bare_at is None and evidence.shows_some_floor(track):
            track.bare_at = at
        if not evidence.looks_empty(track, SHADE_SLACK):
            track.empty_since = None
        elif track.empty_since is None:
            track.empty_since = at
        emptied = track.empty_since is not None and evidence.looks_empty(track)
        track.gone = emptied or bool(track.best.doubt) or evidence.tumbles(track, readings)
