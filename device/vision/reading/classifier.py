"""Says what lies at each place, from the classifier network and the pip count together."""

import math
from collections.abc import Collection, Mapping, Sequence
from typing import NamedTuple

import numpy as np

from device.vision.picture.arrays import Pixels
from device.vision.picture.close_ups import Pose
from device.vision.picture.plane import Plane
from device.vision.picture.pyramid import Pyramid
from device.vision.reading.colours import Colour, body_and_ink
from device.vision.reading.looks import STACKED, Look, look_all_round, look_at
from device.vision.reading.networks import EMBLEM, NUMERAL, Network
from device.vision.reading.pips import count_pips

# How certain the classifier must be of a whole die with this face. It needs least when the pip count agrees,
# more when the count finds no face, and most when the count finds another. A glance is a single look.
GLANCE_WITH_PIPS, GLANCE_ALONE = {"quick_classifier": 0.96, "careful_classifier": 0.8}, 0.99
SURE_WITH_PIPS, SURE_ALONE, SURE_AGAINST_PIPS = 0.5, 0.8, 0.9
SURE_OF_ONE_FROM_ASIDE = 0.97
# Its belief in the face alone must be high even when the count agrees, since both can overlook a faint pip.
SURE_OF_FACE_WITH_PIPS, SURE_OF_FACE = 0.55, 0.75
# The belief that any die is there. The quick classifier overlooks more, so it needs less.
WORTH_A_SECOND_LOOK, WORTH_A_CAREFUL_LOOK = 0.12, 0.03
NEARLY_SURE = 0.85  # the belief in a whole die from which a careful look is never put off
# The belief in a stack from which a glance is not enough.
MAYBE_STACKED = {"quick_classifier": 0.06, "careful_classifier": 0.3}
SIDE_LIKE_A_TOP = 0.6  # the lean from which a side looks about as large as the top
LEAST_TOP_LEAN = 0.25  # of the expected lean; a top leans with it, and a side against it
FOOT_IN_VIEW, FOOT_IN_FULL_VIEW = 0.47, 0.6  # the leans from which a stack is told by the upper die's foot
FOOT_HIDDEN = 1.15  # die sides from a top
# The belief in a die at that foot: from which a glance is not enough, and from which a die is doubted.
MAYBE_BENEATH: dict[Network, float] = {"quick_classifier": 0.15, "careful_classifier": 0.35}
BENEATH, BENEATH_FROM_HIGH = 0.84, 0.95
SURE_OF_NUMERAL = 0.9  # the belief in a numeral, and in its die, from which the players are told of one
# The belief that any die is there, if the count does not bear it out. It never bears out a 1, since a key
# or a button has a lone spot too.
SURELY_A_DIE = 0.97
LIKELY = 0.6  # the belief in a die from which an unsure one is reported at all
LOGO_WITH_PIPS = 0.1  # times as likely as the classifier says, once pips have been counted
MOST_LOOKS = 3  # by the careful classifier, each framed as the one before suggests


class Reading(NamedTuple):
    pose: Pose
    face: int
    doubt: str  # empty for a sure die
    belief: float  # that a die is there
    lean: complex  # which way, and the sine of how far, the top face is turned from the camera
    colour: Colour
    ink: Colour
    close_up: Pixels
    wash: float = 0.0  # the levels that glare adds to the top face
    certainty: float = 1.0  # that it is a whole die with this face
    stretch: complex = 0j  # how far the top face is from square
    numeral: float = 0.0  # the belief that its face is a numeral, though it may be told as a logo


def _is_a_die(look: Look, pips: int) -> bool:
    return (pips == look.face and pips > 1) or look.belief >= SURELY_A_DIE


def may_be_half_a_two(face: Look | Reading) -> bool:
    """From aside, a dark die shows no edge round its top, so a look can settle on one pip of a 2."""
    return face.face == 1 and abs(face.lean) > SIDE_LIKE_A_TOP and face.certainty < SURE_OF_ONE_FROM_ASIDE


def _glance_is_enough(look: Look, pips: int) -> bool:
    if not _is_a_die(look, pips) or may_be_half_a_two(look):
        return False
    return pips == look.face or (not pips and 1 < look.face < EMBLEM and look.certainty >= GLANCE_ALONE)


def _witnessed(look: Look, pips: int) -> Look:
    """The count seldom takes a logo for pips, while the classifier can take a glossy pip for a logo."""
    if not pips:
        return look
    odds = [*look.faces[:6], *(belief * LOGO_WITH_PIPS for belief in look.faces[6:])]
    return look._replace(faces=[each / sum(odds) for each in odds])


def _logo_unless_surely_numeral(look: Look) -> Look:
    """A logo can be much like a numeral. The other dice of the picture will settle which it is."""
    *pips, logo, numeral = look.faces
    if look.face < EMBLEM or numeral > SURE_OF_NUMERAL:
        return look
    return look._replace(faces=[*pips, logo + numeral, 0.0])


def _doubt(look: Look, pips: int) -> str:
    if look.face == NUMERAL:
        return "numeral"
    if look.stacked >= STACKED:
        return "stacked"
    needed = SURE_WITH_PIPS if pips == look.face else SURE_AGAINST_PIPS if pips else SURE_ALONE
    face_needed = SURE_OF_FACE_WITH_PIPS if pips == look.face else SURE_OF_FACE
    if _is_a_die(look, pips) and look.certainty >= needed and max(look.faces) >= face_needed:
        return "unclear" if may_be_half_a_two(look) else ""
    state = max(("whole", "covered", "cocked", "stacked", "rolling"), key=look.believes)
    return "unclear" if state == "whole" else state


def _well_framed(asked: Pose, found: Pose, shift: float = 0.06) -> bool:
    return (
        asked.apart(found) < shift and 0.9 < asked.size / found.size < 1.1 and asked.turned_from(found) < 0.15
    )


def _cut_off(picture: Pyramid, pose: Pose) -> bool:
    """Whether the picture's edge may hide a pip."""
    pose = picture.plane.in_picture(pose)
    reach = 0.26 * pose.size * (abs(math.cos(pose.angle)) + abs(math.sin(pose.angle)))
    return min(pose.x, pose.y, picture.width - pose.x, picture.height - pose.y) < reach


def _reading(picture: Pyramid, look: Look, doubt: str) -> Reading | None:
    if doubt and look.belief < (SURE_OF_NUMERAL if doubt == "numeral" else LIKELY):
        return None
    doubt = "covered" if _cut_off(picture, look.pose) else doubt
    return Reading(
        look.pose,
        look.face,
        doubt,
        look.belief,
        look.lean,
        *body_and_ink(look.close_up, look.wash, look.light_pips),
        look.close_up,
        look.wash,
        look.certainty,
        look.stretch,
        look.numeral,
    )


def _may_be_a_side(look: Look, plane: Plane) -> bool:
    """A top leans as the viewpoint says, and a side the other way. In a row, a glance can miss that."""
    if not plane.viewpoint:
        return False
    flat = plane.lean_at(look.pose.place)
    return abs(flat) > SIDE_LIKE_A_TOP and (look.lean / flat).real < LEAST_TOP_LEAN


def _is_promising(asked: Pose, look: Look, plane: Plane, network: Network) -> bool:
    """A stack that is framed too widely passes for one large die, so the size must be about as asked."""
    sure = look.certainty >= GLANCE_WITH_PIPS[network] and look.stacked < MAYBE_STACKED[network]
    sure = sure and not _may_be_a_side(look, plane)
    return sure and 0.88 < look.pose.size / asked.size < 1.25


def _lies_as_it_did(asked: Pose, look: Look) -> bool:
    """A shaking camera shifts it a little."""
    is_sure = look.certainty >= GLANCE_WITH_PIPS["quick_classifier"]
    return is_sure and _well_framed(asked, look.pose, shift=0.14)


def _glance(
    picture: Pyramid,
    places: dict[int, Pose],
    network: Network,
    patient: bool,
    faces: Mapping[Pose, int],
    can_wait: Collection[Pose] = (),
) -> tuple[dict[int, tuple[Look, str]], dict[int, Pose]]:
    """The looks that settle their place, each with its doubt; and the places that need more, framed anew."""
    settled, again = {}, {}
    looks = look_at(picture, list(places.values()), network)
    for (index, asked), look in zip(places.items(), looks, strict=True):
        is_known = faces.get(asked) == look.face and _lies_as_it_did(asked, look)
        promising = is_known or _is_promising(asked, look, picture.plane, network)
        if promising and not _well_framed(asked, look.pose):
            look = look._replace(close_up=picture.close_up(look.pose))
        readable = look.believes("whole") + look.believes("stacked")
        if is_known or (promising and _glance_is_enough(look, count_pips(look.close_up))):
            settled[index] = look, ""
        elif asked in can_wait and readable < NEARLY_SURE:
            settled[index] = look, max(("covered", "rolling"), key=look.believes)
        elif not patient and readable < WORTH_A_SECOND_LOOK:
            settled[index] = look, _doubt(look, 0)
        elif look.belief >= (WORTH_A_CAREFUL_LOOK if network == "quick_classifier" else WORTH_A_SECOND_LOOK):
            again[index] = look.pose
    return settled, again


def classify(
    picture: Pyramid,
    poses: Sequence[Pose],
    patient: bool = True,
    faces: Mapping[Pose, int] | None = None,
    can_wait: Collection[Pose] = (),
) -> list[Reading | None]:
    """The die at about each pose, if any. Unless `patient`, a plainly unreadable one gets no second look.

    `faces` have been read surely at their poses before. That is witness enough, if a glance agrees.
    The poses that `can_wait` will be read again later, so a poor glance leaves them unsure for now.
    """
    settled, again = _glance(
        picture, dict(enumerate(poses)), "quick_classifier", patient, faces or {}, can_wait
    )
    more, again = _glance(picture, again, "careful_classifier", patient, {})
    settled |= more
    looks: dict[int, Look] = {}
    for _ in range(MOST_LOOKS if patient else 1):
        looks.update(zip(again, look_all_round(picture, list(again.values())), strict=True))
        again = {
            index: looks[index].pose
            for index, asked in again.items()
            if looks[index].belief >= WORTH_A_SECOND_LOOK and not _well_framed(asked, looks[index].pose)
        }
    for index, look in looks.items():
        pips = count_pips(look.close_up)
        look = _logo_unless_surely_numeral(_witnessed(look, pips))
        settled[index] = look, _doubt(look, pips)
    return [_reading(picture, *settled[index]) if index in settled else None for index in range(len(poses))]


def _is_beneath(foot: Look, lean: complex) -> bool:
    """The higher the camera, the less of a die beneath there is to see, and the surer the look must be."""
    needed = np.interp(abs(lean), (FOOT_IN_VIEW, FOOT_IN_FULL_VIEW), (BENEATH_FROM_HIGH, BENEATH))
    return bool(foot.believes("beneath") > needed)


def with_stacks_doubted(picture: Pyramid, dice: Sequence[Reading], new: Sequence[Reading]) -> list[Reading]:
    """Seen from aside, a die on a stack looks like one that lies further off, but for the die at its foot.

    Only the `new` ones of these dice are looked at. A foot that is hidden by another die says nothing.
    """
    plane = picture.plane
    if not plane.viewpoint:
        return list(dice)
    feet = {
        index: plane.foot_of(die.pose)
        for index, die in enumerate(dice)
        if any(die is each for each in new)
        and not die.doubt
        and abs(plane.lean_at(die.pose.place)) > FOOT_IN_VIEW
    }
    tops = [die.pose for die in dice if not die.doubt]
    feet = {
        index: foot
        for index, foot in feet.items()
        if all(foot.apart(top) > FOOT_HIDDEN for top in tops if top.apart(dice[index].pose) > 0.5)
    }
    for network, least in MAYBE_BENEATH.items():
        glances = zip(feet.items(), look_at(picture, list(feet.values()), network), strict=True)
        feet = {index: foot for (index, foot), look in glances if look.believes("beneath") > least}
    looks = zip(feet, look_all_round(picture, list(feet.values())), strict=True)
    stacked = {index for index, look in looks if _is_beneath(look, plane.lean_at(dice[index].pose.place))}
    return [die._replace(doubt="stacked") if index in stacked else die for index, die in enumerate(dice)]
