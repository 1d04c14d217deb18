"""Put the resting dice into a Sight: each with its set's name, its doubt, and its place in the picture."""

from operator import is_
from typing import NamedTuple

from device.events import SeenDie, Sight
from device.vision.calibration import Calibration
from device.vision.following.identity import Track
from device.vision.following.taken import TakenDice
from device.vision.following.tracks import Tracks
from device.vision.picture.close_ups import Pose
from device.vision.picture.plane import Plane
from device.vision.places import with_extras_strayed
from device.vision.reader import TOO_STEEP, Light, doubts_among, lying_at, seen_die, sight_on
from device.vision.reading.classifier import Reading
from game.value import replace

HIDDEN_BY_HAND_S = 2.0  # a die that went out of view this lately is taken to lie there still


class _Named(NamedTuple):
    """A die as it is told, with what that was worked out from."""

    die: SeenDie
    reading: Reading
    pose: Pose


class Teller:
    def __init__(self, emblem: int) -> None:
        self._emblem = emblem
        self._named: dict[int, _Named] = {}
        self._doubts: list[str] = []  # of each named die, from what the others show
        self._named_by: Calibration | None = None
        self._extras: set[int] = set()  # the ids of dice that were one too many for their place
        self._taken = TakenDice()
        self._is_stale = False
        self.doubts_the_view = False  # some die may be a side face
        self.too_steep = False  # the dice that lie there show that the camera is too low to trust any

    @property
    def is_waiting(self) -> bool:
        """Whether the Sight may change though the picture does not."""
        return self._is_stale or bool(self._extras) or self._taken.is_waiting

    def start_afresh(self) -> None:
        self._named, self._is_stale = {}, True

    def sight(
        self, tracks: Tracks, plane: Plane, calibration: Calibration | None, light: Light, at: float
    ) -> Sight:
        if self._named_by != calibration:
            self._named_by, self._named, self._extras = calibration, {}, set()
        shown, dice = tracks.shown(), []
        self.too_steep = self.too_steep and bool(shown)
        named = {track.id: self._name(track, plane, calibration, light) for track in shown}
        is_as_told = list(named) == list(self._named) and all(map(is_, named.values(), self._named.values()))
        if not (named and is_as_told):
            self._doubts = doubts_among([track.best for track in shown], plane, calibration)
        self._named = named
        for track, doubt in zip(shown, self._doubts, strict=True):
            die = self._named[track.id].die
            doubt = track.doubt or (doubt if doubt != track.best.doubt else "") or die.doubt
            doubt = doubt or ("slanted" if self.too_steep else "")
            dice.append(replace(die, doubt=doubt) if doubt != die.doubt else die)
        if calibration:
            still_extra = self._extras if tracks.any_hidden_since(at - HIDDEN_BY_HAND_S) else ()
            counted = with_extras_strayed(dice, calibration, plane, still_extra)
            self._extras = {now.id for now, was in zip(counted, dice, strict=True) if now.doubt != was.doubt}
            dice = counted
        self._is_stale, self.doubts_the_view = False, any(die.doubt == "slanted" for die in dice)
        sight = sight_on(plane, calibration, dice, light.trouble or (TOO_STEEP if self.too_steep else ""))
        return replace(sight, taken=self._taken.after(tracks, at))

    def _name(self, track: Track, plane: Plane, calibration: Calibration | None, light: Light) -> _Named:
        """Its face and set, worked out once for each best reading, since palettes are slow to match."""

        def as_read(reading: Reading, light: Light) -> SeenDie:
            sure = reading._replace(doubt="", pose=track.pose)
            return seen_die(track.id, sure, calibration, light, track.since, self._emblem, plane)

        known = self._named.get(track.id)
        die = known.die if known and known.reading is track.best else as_read(track.best, track.light)
        in_doubt = die.doubt == "colour" and not track.doubt
        if in_doubt and not (lately := as_read(track.reading, light)).doubt:
            track.best, track.light, die = track.reading, light, lately  # the light has improved
        if known and known.die is die and known.pose == track.told:
            return known
        return _Named(lying_at(die, track.told, plane), track.best, track.told)
