"""Keeps the side faces of dice from passing for their tops."""

import cmath
import math
from collections.abc import Sequence

from device.vision.picture.plane import UPRIGHT_SLANT, Plane, Viewpoint
from device.vision.picture.pyramid import Pyramid
from device.vision.reading.classifier import LEAST_TOP_LEAN, Reading
from device.vision.reading.colours import difference, pips_gap, pips_of
from device.vision.reading.viewpoints import (
    ODD_LEAN,
    Found,
    Shot,
    find_viewpoint,
    odd_lean,
    possible_sides,
)

SIDE_SLACK, SURE_SIDE_SLACK = 0.55, 0.3  # die sides by which a reading of a side face may miss its middle
SAME_LIGHT = 1.13  # two tops of one colour that touch are within this many times each other's brightness
DEEPEST_SHADE = 2.5  # and a side is within this many times its top's


def _is_side_of(face: Reading, top: Reading, plane: Plane) -> bool:
    down = plane.foot_of(top.pose).place - top.pose.place
    edges = (cmath.rect(top.pose.size, top.pose.angle) * 1j**quarters for quarters in range(4))
    sides = (top.pose.place + (edge + down) / 2 for edge in edges if (edge * down.conjugate()).real > 0)
    slack = SIDE_SLACK if face.doubt else SURE_SIDE_SLACK
    return any(abs(face.pose.place - side) < slack * top.pose.size for side in sides)


def _is_lit_as_a_side(face: Reading, top: Reading) -> bool:
    """Whether it is of the same stuff as the top, but turned otherwise to the lamp."""
    # The light is judged by the pips if they are the paler, since a dark body shows mostly gloss.
    darker, lighter = sorted(max(*each.colour, *each.ink, 1) for each in (face, top))
    has_its_hue = difference(face.colour, top.colour, shade=math.inf) < 0.5
    has_its_pips = not pips_gap(pips_of(face.colour, face.ink), pips_of(top.colour, top.ink))
    return has_its_hue and has_its_pips and SAME_LIGHT < lighter / darker < DEEPEST_SHADE


def without_sides(readings: Sequence[Reading], plane: Plane) -> list[Reading]:
    """Leaves out the side faces, which lie just towards the camera from a top.

    Another die may stand there too, but that one is read surely, and has sides of its own towards the camera.
    So has the side of a die on a neat stack, which only its light gives away.
    """
    if not plane.viewpoint:
        return list(readings)

    def is_plainly_a_top(face: Reading) -> bool:
        """In a row of dice, a top shows little lean either way."""
        flat = plane.lean_at(face.pose.place)
        lean = (face.lean / flat).real if abs(flat) > ODD_LEAN else 1.0
        return not face.doubt and lean > (-LEAST_TOP_LEAN if face.certainty > 0.95 else LEAST_TOP_LEAN)

    kept: list[Reading] = []
    # The farthest come first, so that a side is gone before it can pass for the top of a nearer face.
    for face in sorted(readings, key=lambda face: -abs(plane.lean_at(face.pose.place))):
        near = (top for top in kept if top.pose.apart(face.pose) < 2.5 and top.doubt in ("", "stacked"))
        owners = [top for top in near if _is_side_of(face, top, plane)]
        if not owners or (is_plainly_a_top(face) and not any(_is_lit_as_a_side(face, top) for top in owners)):
            kept.append(face)
    return kept


def may_be_a_side(face: Reading, plane: Plane) -> bool:
    """A camera mostly stands upright, so a face with more of its die below it in the picture is a top."""
    upright = not plane.viewpoint and face.lean.imag < -0.5 * abs(face.lean)
    return not upright and odd_lean(face, plane) > 0.7 * ODD_LEAN


def viewpoint_shown(
    as_taken: Pyramid, faces: Sequence[Reading], camera: Viewpoint | None = None
) -> Found | None:
    """Sides that face a level camera pass for tops at a slight slant, so such faces are no proof of one."""
    found = find_viewpoint([Shot(as_taken, faces)], camera)
    is_slight = found and found.viewpoint and found.viewpoint.slant < UPRIGHT_SLANT
    return None if is_slight and all(possible_sides(faces, as_taken.plane)) else found
