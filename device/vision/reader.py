"""Read one picture: find places, classify them, drop overlapping readings, and name each die's colour."""

import cmath
import math
from collections.abc import Iterable, Iterator, Sequence
from typing import NamedTuple

import cv2
import numpy as np

from device.events import SeenDie, Sight
from device.vision.calibration import SIZE_SLACK, Calibration, sets_like
from device.vision.picture.arrays import Pixels
from device.vision.picture.close_ups import Pose
from device.vision.picture.plane import Box, Plane, Viewpoint, plane_of
from device.vision.picture.pyramid import Pyramid
from device.vision.places import outlines, owners_of, with_extras_strayed
from device.vision.reading.classifier import Reading, classify, with_stacks_doubted
from device.vision.reading.colours import Colour, everyday_name, floor_colour, pips_of
from device.vision.reading.fellows import may_be_a_numeral, with_ones_vouched_for
from device.vision.reading.finder import SCALE_STEP, SMALLEST_DIE_PX, Sizes, any_size, find_spots
from device.vision.reading.networks import EMBLEM, NUMERAL
from device.vision.reading.sides import may_be_a_side, viewpoint_shown, without_sides
from device.vision.reading.viewpoints import (
    WORTH_A_SEARCH,
    Found,
    fits,
    odd_lean,
    possible_sides,
)
from game.refusal import Refusal
from game.value import replace

MOST_SPOTS = 200
MOST_DICE = 400
LEAST_SHARE = 1 / 256  # of the picture's longer side; no smaller die is looked for
TOO_DARK, TOO_BRIGHT = "Too dark: add light", "Too bright: dim the light"
TOO_STEEP = "Raise the camera"
PLACES_LOST = "Camera moved: calibrate"
BLACK_LEVEL, WHITE_LEVEL = 16, 250
OVERLAP = 0.67  # die sides; two top faces that are nearer than this are not two dice
ODD_SIZE = 2.6  # no die is this many times larger or smaller than most others in its picture
GIANT = 4.0  # but one that is read beyond doubt may be this many times larger
COCKED_LEAN = 0.55  # the sine of how far a top face may be turned from that of a flat die


class Light(NamedTuple):
    floor: Colour
    exposure: float  # the level of the brightest things
    trouble: str


def light_in(pixels: Pixels) -> Light:
    sample = cv2.resize(pixels, (80, 60))
    blue, green, red = cv2.split(sample)
    levels = np.sort(cv2.max(cv2.max(blue, green), red), None, "stable")  # a radix sort, for bytes
    exposure = float(levels[-8])
    trouble = TOO_DARK if exposure < BLACK_LEVEL else TOO_BRIGHT if levels[8] >= WHITE_LEVEL else ""
    return Light(floor_colour(sample), exposure, trouble)


def learned_sizes(calibration: Calibration | None) -> Sizes | None:
    sizes = [dice.size for dice in calibration.sets] if calibration else []
    return (min(sizes), max(sizes)) if sizes else None


def sizes_about(size: float) -> Sizes:
    """The sizes to look for, if most dice have about this one."""
    return size / 1.2, size * 1.2


def tray_box(picture: Pyramid, calibration: Calibration | None) -> Box:
    """Where dice count. The margin allows for a nudge, and for dice that lean out of the view's middle."""
    if not calibration or not calibration.tray:
        return 0, 0, picture.width, picture.height
    left, top, right, bottom = calibration.tray
    margin = picture.width // 20
    return (
        max(0, left - margin),
        max(0, top - margin),
        min(picture.width, right + margin),
        min(picture.height, bottom + margin),
    )


def _is_plain(reading: Reading) -> bool:
    """A lone spot is weak evidence, so a 1 needs more."""
    return not reading.doubt and reading.belief > (0.9 if reading.face > 1 else 0.98)


def without_rivals(readings: Iterable[Reading | None]) -> list[Reading]:
    """Keeps the best of readings that overlap. A pip can pass for a tiny die, so larger ones are favoured."""

    def strength(reading: Reading) -> float:
        sure = 0 if reading.doubt else 0.25 if reading.face == EMBLEM else 0.5  # a die can pass for a logo
        return reading.belief + sure + 0.15 * math.log(reading.pose.size)

    found = sorted(filter(None, readings), key=strength, reverse=True)
    if len(found) < 2:
        return found
    x, y, size, _ = np.array([reading.pose for reading in found]).T
    larger, smaller = np.maximum(size, size[:, None]), np.minimum(size, size[:, None])
    clashes = np.hypot(x - x[:, None], y - y[:, None]) < 0.5 * larger + (OVERLAP - 0.5) * smaller
    if np.count_nonzero(clashes) == len(found):  # each overlaps only itself
        return found
    # Several dice can look like the pips of one giant die, which loses to any sure die inside it.
    plain = np.array([_is_plain(reading) for reading in found])
    plain |= np.array([reading.doubt == "numeral" and reading.belief > 0.9 for reading in found])
    beaten = (clashes & plain & (ODD_SIZE * size < size[:, None])).any(1)
    # What shows of a covered or stacked die can pass for a smaller, whole one.
    spoilt = np.array([reading.doubt in ("covered", "stacked") for reading in found])
    belief = np.array([reading.belief for reading in found])
    holds = (
        (size > 1.12 * size[:, None]) & (size < ODD_SIZE * size[:, None]) & (belief > belief[:, None] - 0.04)
    )
    beaten |= (clashes & spoilt & holds).any(1)
    # A die on a floor of its own colour can also pass for a larger one whose pips huddle in the middle.
    face, certainty = np.array([(0 if r.doubt else r.face, r.certainty) for r in found]).T
    inside = (
        (1.15 * size < size[:, None]) & (2 * size > size[:, None]) & (certainty > certainty[:, None] - 0.1)
    )
    beaten |= (clashes & inside & (face > 0) & (face == face[:, None]) & ~beaten).any(1)
    kept = []
    for index, reading in enumerate(found):
        if not beaten[index]:
            kept.append(reading)
            beaten |= clashes[index]
    return kept


def _next_in_row(picture: Pyramid, die: Reading) -> Iterator[Pose]:
    """The places beside a die that have its colour, where the finder may have lost one in a row."""
    x, y, size, angle = die.pose
    ahead = cmath.rect(size, angle)
    for step in (ahead, -ahead, 1j * ahead, -1j * ahead):
        colour = picture.colour_at(complex(x, y) + step * (1.17 + 0.13j))  # between the pips
        if colour and math.dist(colour, die.colour) < 0.15 * max(die.colour):
            yield Pose(x + 1.04 * step.real, y + 1.04 * step.imag, size, angle)


def joined(picture: Pyramid, known: Sequence[Reading], new: Sequence[Reading]) -> list[Reading]:
    """One reading for each die's top. A new one is doubted if it stands on another die."""
    tops = without_sides(without_rivals([*known, *new]), picture.plane)
    return with_stacks_doubted(picture, tops, new)


def dice_at(
    picture: Pyramid, places: Sequence[Pose], known: Sequence[Reading] = (), patient: bool = True
) -> list[Reading]:
    """The known dice, those at these places, and any that touch the new ones in a row."""
    new = list(filter(None, classify(picture, places, patient)))
    found = joined(picture, known, new)
    taken, gaps = [reading.pose for reading in found], []
    for die in new:
        if die.doubt:
            continue
        for place in _next_in_row(picture, die):
            if all(place.apart(other) > OVERLAP for other in taken):
                taken.append(place)
                gaps.append(place)
    rescued = [r for r in classify(picture, gaps, patient=False) if r and _is_plain(r)]
    if rescued:
        found = joined(picture, found, rescued)
    return with_ones_vouched_for(found)


def of_likely_size(readings: Sequence[Reading], sizes: Sizes | None) -> list[Reading]:
    if sizes:
        return [r for r in readings if sizes[0] / SIZE_SLACK < r.pose.size < sizes[1] * SIZE_SLACK]
    sure = sorted(reading.pose.size for reading in readings if not reading.doubt)
    if not sure:
        return list(readings)
    usual = sure[len(sure) // 2]
    return [
        r for r in readings if usual / ODD_SIZE < r.pose.size < usual * (GIANT if _is_plain(r) else ODD_SIZE)
    ]


def cocked_among(readings: Sequence[Reading]) -> list[bool]:
    """Which dice lean unlike the rest. Flat dice lean only by perspective, which is linear in their place."""
    flat = [reading for reading in readings if not reading.doubt]
    if len(flat) < 5 or all(abs(reading.lean) <= COCKED_LEAN for reading in flat):
        return [False] * len(readings)
    usual = np.median([reading.pose.size for reading in flat])
    places = np.array([complex(reading.pose.x, reading.pose.y) for reading in flat]) / usual
    leans = np.array([reading.lean for reading in flat])
    trusted = np.ones(len(flat), bool)
    # Fit lean against place, and then once more without the quarter of the dice that fit worst.
    for _ in range(2):
        offsets, tilts = places - places[trusted].mean(), leans - leans[trusted].mean()
        slope = (offsets.conj() * tilts)[trusted].real.sum() / ((abs(offsets[trusted]) ** 2).sum() + 1)
        oddness = abs(tilts - slope * offsets)
        trusted = oddness <= np.sort(oddness)[len(flat) * 3 // 4]
    cocked = iter(((oddness > COCKED_LEAN) & (abs(leans) > COCKED_LEAN)).tolist())
    return [not reading.doubt and next(cocked) for reading in readings]


def doubts_among(readings: Sequence[Reading], plane: Plane, calibration: Calibration | None) -> list[str]:
    """The doubt of each die, with what only the other dice can show."""
    is_slanted = not fits(readings, plane)

    def doubt(reading: Reading, cocked: bool, possible_side: bool) -> str:
        if reading.doubt:
            return reading.doubt
        if reading.face == EMBLEM and may_be_a_numeral(reading, readings):
            return "numeral"
        if possible_side or (is_slanted and may_be_a_side(reading, plane)):
            return "slanted"
        return "cocked" if cocked else ""

    if plane.viewpoint:
        cocked = [odd_lean(reading, plane) > COCKED_LEAN for reading in readings]
    else:
        cocked = cocked_among(readings)
    is_guessed = not (calibration and calibration.sets)
    sides = possible_sides(readings, plane) if is_guessed else [False] * len(readings)
    return list(map(doubt, readings, cocked, sides))


def survey(picture: Pyramid, calibration: Calibration | None, sizes: Sizes | None = None) -> list[Reading]:
    """Every die in the picture, on its plane. `sizes` serve if the calibration has learned none.

    With neither, the search goes on to smaller sizes only while it may be missing some dice.
    """
    box, learned = tray_box(picture, calibration), learned_sizes(calibration) or sizes
    sizes = learned or any_size(picture.width, picture.height)
    least = max(SMALLEST_DIE_PX, LEAST_SHARE * max(picture.width, picture.height))
    found: list[Reading] = []
    while True:
        found = dice_at(picture, [spot.pose for spot in find_spots(picture, box, sizes, MOST_SPOTS)], found)
        plain = [die.pose.size for die in found if not die.doubt]
        if learned or sizes[0] <= least or (plain and min(plain) > 1.2 * sizes[0]):
            return of_likely_size(found, learned)
        sizes = max(least, sizes[0] / SCALE_STEP), sizes[0]


def look_for_viewpoint(picture: Pyramid, camera: Viewpoint | None = None) -> Found | None:
    """The viewpoint that the dice in this picture show, whatever it was taken to be."""
    as_taken = picture.seen_on(plane_of(None, picture.width, picture.height))
    return viewpoint_shown(as_taken, survey(as_taken, None), camera)


def lying_at(die: SeenDie, pose: Pose, plane: Plane) -> SeenDie:
    """The die at this pose on the table, told in the picture's pixels too."""
    x, y, size = (round(length, 1) for length in plane.in_picture(pose)[:3])
    if plane.is_flat:
        return replace(die, x=x, y=y, size=size)
    table, stretch = (
        (round(pose.x, 1), round(pose.y, 1), round(pose.size, 1)),
        plane.near(pose.place)[1].stretch,
    )
    squash, degrees = (1 - abs(stretch)) / (1 + abs(stretch)), math.degrees(cmath.phase(stretch)) / 2
    return replace(
        die, x=x, y=y, size=size, table=table, squash=round(squash, 2), squash_degrees=round(degrees)
    )


def _owners(reading: Reading, calibration: Calibration, light: Light) -> tuple[list[str], str]:
    """The names of the sets that it may belong to, likeliest first, and any doubt about the first."""
    pips = pips_of(reading.colour, reading.ink)
    alike, known = sets_like(calibration.sets, reading.close_up, reading.colour, pips, light.floor)
    if len(alike) < 2 or not all(dice.place for dice in alike):
        return [dice.name for dice in alike[:1]], "" if known and len(alike) == 1 else "colour"
    owners, strayed = owners_of(reading.pose.place, alike, calibration.sets, calibration.plane)
    return owners, "colour" if not known else "strayed" if strayed else ""


def seen_die(
    number: int,
    reading: Reading,
    calibration: Calibration | None,
    light: Light,
    since: float = 0.0,
    emblem: int = 0,
    plane: Plane | None = None,
) -> SeenDie:
    """`emblem` is the number of a logo face, for a set that has none of its own."""
    if calibration:
        owners, doubt = _owners(reading, calibration, light)
        emblem = next((dice.emblem for dice in calibration.sets if dice.name in owners[:1]), 0) or emblem
    else:
        owners, doubt = [everyday_name(reading.colour, reading.ink)], ""
    face = {EMBLEM: emblem, NUMERAL: 0}.get(reading.face, reading.face)
    doubt = reading.doubt or (doubt if face else "emblem")
    maybe = tuple(owners[:2]) if len(owners) > 1 else ()
    die = SeenDie(number, face, owners[0] if owners else "", 0, 0, 0, since, doubt, maybe)
    return lying_at(die, reading.pose, plane or plane_of(None, 1, 1))


def sight_of(at: float, picture: Pyramid | Plane, dice: Sequence[SeenDie], trouble: str) -> Sight:
    sure, unsure = (tuple(die for die in dice if bool(die.doubt) == doubted) for doubted in (False, True))
    return Sight(at, picture.width, picture.height, sure, unsure, "" if sure else trouble)


def sight_on(plane: Plane, calibration: Calibration | None, dice: Sequence[SeenDie], trouble: str) -> Sight:
    """A Sight with the calibration's places."""
    sight = sight_of(0.0, plane, dice, trouble)
    if not calibration:
        return sight
    if any(each.by_place and not each.place for each in calibration.sets):
        sight = replace(sight, knocked="lost", trouble=sight.trouble or PLACES_LOST)
    return replace(sight, places=outlines(calibration))


def _read_uncalibrated(picture: Pyramid) -> tuple[Plane, list[Reading]]:
    """If the dice are seen from aside, and agree on the viewpoint, they are read again from there."""
    faces = survey(picture, None)
    found = None if fits(faces, picture.plane, WORTH_A_SEARCH) else viewpoint_shown(picture, faces)
    if found and found.is_too_steep:
        return picture.plane, [face._replace(doubt=face.doubt or "slanted") for face in faces]
    if not (found and found.viewpoint and found.clear and found.is_readable):
        return picture.plane, faces
    plane = plane_of(found.viewpoint, picture.width, picture.height)
    sizes = [plane.on_table(face.pose).size for face in faces if _is_plain(face)]
    sizes += [found.size / 1.45, found.size * 1.45]
    return plane, survey(picture.seen_on(plane), None, (min(sizes), max(sizes)))


def read_picture(pixels: Pixels, calibration: Calibration | None = None, emblem: int = 0) -> Sight:
    """The dice of a still picture, from the top down. A calibration of another shape is refused."""
    picture, light = Pyramid(pixels), light_in(pixels)
    calibration = calibration and calibration.scaled_to(picture.width, picture.height)
    if calibration:
        plane, readings = calibration.plane, survey(picture.seen_on(calibration.plane), calibration)
    else:
        plane, readings = _read_uncalibrated(picture)
    if len(readings) > MOST_DICE:
        raise Refusal(f"more than {MOST_DICE} dice; crop the picture, or take several")
    readings.sort(key=lambda reading: plane.to_picture(reading.pose.place).imag)
    dice = [
        seen_die(number, reading._replace(doubt=doubt), calibration, light, emblem=emblem, plane=plane)
        for number, (reading, doubt) in enumerate(
            zip(readings, doubts_among(readings, plane, calibration), strict=True), 1
        )
    ]
    if calibration:
        dice = with_extras_strayed(dice, calibration, plane)
    return sight_on(plane, calibration, dice, light.trouble)
