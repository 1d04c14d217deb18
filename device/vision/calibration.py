"""What the box has learned of its tray and dice, and the file that keeps it."""

import math
import os
from functools import lru_cache
from pathlib import Path
from typing import Annotated

import msgspec
import numpy as np

from device.events import Verdict
from device.vision.picture.arrays import Floats, Pixels
from device.vision.picture.plane import Plane, Viewpoint, plane_of
from device.vision.reading.colours import Colour, Pips, coordinates, differences, pips_gap, relit, veiled
from device.vision.reading.palettes import Palette, face_pixels, relit_palette, surprise
from game.refusal import Refusal
from game.value import Value, replace

VERSION = 3  # versions 1 and 2 lack some keys, each of which has a default
MOST_BYTES = 100_000
# In units of `colours.difference`: a die belongs to a set that it is near, and clearly nearer than any other.
NEAR_ENOUGH, CLEARLY_NEARER = 0.85, 0.16
FAINT_GLARES = (0.0, 0.08, 0.22, 0.5)  # too faint to notice
GLARE_COSTS = np.array((0.0, 0.15, 0.25, 0.35))  # of assuming each
FITS_PALETTE, FITS_CLEARLY_BETTER = 3.0, 0.25  # in units of `palettes.surprise`
HOPELESS = 2.2  # no glare explains so large a difference
SIZE_SLACK = 1.4  # a die of a set may look this much larger or smaller than it was learned

_Side = Annotated[int, msgspec.Meta(ge=1, le=100_000)]
_Place = Annotated[int, msgspec.Meta(ge=0, le=100_000)]
_Offset = Annotated[float, msgspec.Meta(ge=-1e6, le=1e6)]
_Level = Annotated[float, msgspec.Meta(ge=0, le=255)]
_Share = Annotated[float, msgspec.Meta(ge=0, le=1)]


class DiceSet(Value, cache_hash=True):
    name: Annotated[str, msgspec.Meta(min_length=1, max_length=255)]
    size: Annotated[float, msgspec.Meta(ge=4, le=100_000)]  # a die's side on the table's plane, in pixels
    colour: tuple[_Level, _Level, _Level]  # blue, green, red
    floor: tuple[_Level, _Level, _Level]  # the floor's colour in the same light
    pips: Pips = "faint"
    palette: tuple[tuple[_Level, _Level, _Level, _Share], ...] = ()
    mottled: bool = False  # marbled or two-tone, so that `colour` says little
    emblem: Annotated[int, msgspec.Meta(ge=0, le=6)] = 0  # the number that its logo face stands for, if known
    verdict: Verdict = ""  # how surely it was read when it was learned
    other_colours: tuple[tuple[_Level, _Level, _Level], ...] = ()  # of a mixed set's dice, besides `colour`
    place: tuple[_Offset, _Offset] | None = None  # where in the picture it was rolled, if that is still known
    by_place: bool = False  # it looks like another set, so its dice are known by lying near `place`
    count: Annotated[int, msgspec.Meta(ge=1, le=1000)] = 5  # no more dice than this belong in its place

    def each_colour(self) -> "tuple[DiceSet, ...]":
        """A plain set for each of its colours."""
        if self.mottled:
            return (self,)
        return self, *(replace(self, colour=each, pips="faint", palette=()) for each in self.other_colours)

    def palette_in(self, floor: Colour) -> Palette:
        """Its colours in the light that gives the floor this colour."""
        return relit_palette(self.palette or ((*self.colour, 0.8),), self.floor, floor)


class Calibration(Value, cache_hash=True):
    width: _Side  # of the pictures that it was learned from
    height: _Side
    tray: tuple[_Place, _Place, _Place, _Place] | None = None  # the floor's left, top, right and bottom
    sets: tuple[DiceSet, ...] = ()
    version: int = VERSION
    camera: str = ""  # the `source` of the frames that it was learned from
    viewpoint: Viewpoint | None = None  # None is straight from above

    @property
    def plane(self) -> Plane:
        return plane_of(self.viewpoint, self.width, self.height)

    @property
    def smallest_die_px(self) -> float:
        """In the picture, or 0 with no sets. A slanted camera sees far dice smaller, and foreshortened."""
        slant = math.radians(self.viewpoint.slant) if self.viewpoint else 0
        return min((dice.size for dice in self.sets), default=0) * (1 - 0.35 * math.sin(slant) ** 2)

    def scaled_to(self, width: int, height: int) -> "Calibration":
        """The same calibration for another resolution of the same view."""
        if (width, height) == (self.width, self.height):
            return self
        scale = width / self.width
        if not math.isclose(height / self.height, scale, rel_tol=0.02):
            raise Refusal(
                f"the picture is {width}x{height}, which is another shape than the calibration's "
                f"{self.width}x{self.height}; calibrate again with this camera setting"
            )
        tray = self.tray
        if tray:
            left, top, right, bottom = (round(edge * scale) for edge in tray)
            tray = left, top, right, bottom
        sets = tuple(
            replace(
                dice,
                size=dice.size * scale,
                place=dice.place and (dice.place[0] * scale, dice.place[1] * scale),
            )
            for dice in self.sets
        )
        return replace(self, width=width, height=height, tray=tray, sets=sets)

    def with_emblem(self, name: str, number: int) -> "Calibration":
        return replace(
            self, sets=tuple(replace(s, emblem=number) if s.name == name else s for s in self.sets)
        )


@lru_cache(maxsize=32)
def _looks(sets: tuple[DiceSet, ...], floor: Colour) -> Floats:
    """The coordinates of each set's colour in this light, under each of the faint glares."""
    looks = [
        coordinates(relit(veiled(s.colour, glare), s.floor, floor)) for s in sets for glare in FAINT_GLARES
    ]
    return np.reshape(looks, (len(sets), len(FAINT_GLARES), 5))


def nearest_set(sets: tuple[DiceSet, ...], colour: Colour, pips: Pips, floor: Colour) -> tuple[str, bool]:
    """The set most like this colour (none, if all are far off), and whether that is beyond doubt."""
    table = (differences(colour, _looks(sets, floor)) + GLARE_COSTS).tolist()
    ranked = [
        ((min(gaps) if gaps[0] < HOPELESS else gaps[0]) + pips_gap(pips, dice.pips), dice.name)
        for dice, gaps in zip(sets, table, strict=True)
    ]
    gap, name = min(ranked, default=(math.inf, ""))
    next_gap = min((other_gap for other_gap, other in ranked if other != name), default=math.inf)
    return (name, next_gap - gap >= max(CLEARLY_NEARER, gap / 2)) if gap <= NEAR_ENOUGH else ("", False)


def set_of_face(
    sets: tuple[DiceSet, ...], close_up: Pixels, colour: Colour, pips: Pips, floor: Colour
) -> tuple[str, bool]:
    """As `nearest_set`, but where a mottled set may be meant, every colour of the face has a say."""
    if any(dice.mottled for dice in sets):
        pixels = face_pixels(close_up)
        ranked = sorted(((surprise(pixels, s.palette_in(floor)), s) for s in sets), key=lambda pair: pair[0])
        (least, best), rivals = ranked[0], ranked[1:]
        close = [dice for fit, dice in rivals if fit - least < FITS_CLEARLY_BETTER and dice.name != best.name]
        if least < FITS_PALETTE and any(dice.mottled for dice in (best, *close)):
            return best.name, not close
    return nearest_set(tuple(dice for dice in sets if not dice.mottled), colour, pips, floor)


_ANY_PLACED = "\0"  # no set can be named so


@lru_cache(maxsize=8)
def _told_by_colour(sets: tuple[DiceSet, ...]) -> tuple[DiceSet, ...]:
    """What colour can tell apart. To it, all the sets that are told apart by place are one."""
    return tuple(
        replace(each, name=_ANY_PLACED) if dice.by_place else each
        for dice in sets
        for each in dice.each_colour()
    )


def sets_like(
    sets: tuple[DiceSet, ...], close_up: Pixels, colour: Colour, pips: Pips, floor: Colour
) -> tuple[list[DiceSet], bool]:
    """The sets that a die may belong to by its look, and whether that is beyond doubt.

    There are several only if they are told apart by place.
    """
    all_placed = all(dice.by_place for dice in sets)
    name, known = set_of_face(_told_by_colour(sets), close_up, colour, pips, floor)
    if name != _ANY_PLACED and not all_placed:
        return [dice for dice in sets if dice.name == name], known

    def may_be_of(dice: DiceSet) -> bool:
        if all_placed and dice.other_colours:  # a jar may hold more colours than were rolled
            return True
        # On a patterned table the floor's colour drifts though the light does not, so try it as it was too.
        return any(set_of_face(dice.each_colour(), close_up, colour, pips, f)[0] for f in (floor, dice.floor))

    alike = [dice for dice in sets if dice.by_place and may_be_of(dice)]
    return alike, bool(alike) and (known or all_placed)


class _Versioned(msgspec.Struct):
    version: int = VERSION


def load_calibration(path: Path) -> Calibration:
    cure = "make a new one with `fungeon-device calibrate`"
    try:
        with path.open("rb") as file:
            text = file.read(MOST_BYTES).decode("utf-8-sig")
        if (version := msgspec.json.decode(text, type=_Versioned).version) not in range(1, VERSION + 1):
            raise Refusal(
                f"{path}: this is a version {version} calibration; update fungeon-device, or {cure}"
            )
        calibration = msgspec.json.decode(text, type=Calibration)
    except OSError as error:
        raise Refusal(f"{path}: {error.strerror}; check the path, or {cure}") from error
    except (msgspec.DecodeError, UnicodeError, RecursionError) as error:
        raise Refusal(f"{path}: not a calibration ({error}); {cure}") from error
    left, top, right, bottom = calibration.tray or (0, 0, 1, 1)
    if not (left < right <= calibration.width and top < bottom <= calibration.height):
        raise Refusal(f"{path}: `tray` is not an area inside the picture; {cure}")
    return replace(calibration, version=VERSION)


def save_calibration(calibration: Calibration, path: Path) -> None:
    """A power cut leaves the old file or the new one, never a part of either."""
    draft = path.with_name(f"{path.name}.new")
    try:
        path.parent.mkdir(parents=True, exist_ok=True)
        with draft.open("wb") as file:
            file.write(msgspec.json.format(msgspec.json.encode(calibration)) + b"\n")
            file.flush()
            os.fsync(file.fileno())
        try:
            draft.replace(path)
        finally:
            draft.unlink(missing_ok=True)
    except OSError as error:
        raise Refusal(
            f"{path}: cannot be written ({error.strerror}); choose a file in a writable folder"
        ) from error
