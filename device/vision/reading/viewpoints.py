"""Find the camera's viewpoint from the dice alone.

A cube looks the same from each of its faces, so one die cannot say which is its top. But all tops lie in one
plane, while the sides face every way. So some dozens of viewpoints are tried on the dice, and the few that
make them look most like flat, square tops are refined by least squares.
"""

import cmath
import math
import statistics
from collections.abc import Callable, Sequence
from functools import partial
from typing import NamedTuple

import numpy as np

from device.vision.picture.arrays import Floats
from device.vision.picture.close_ups import CLOSE_UP_DIE_PX, CLOSE_UP_PX, Linear, Pose
from device.vision.picture.plane import UPRIGHT_SLANT, USUAL_FOCAL, Plane, Viewpoint, plane_of
from device.vision.picture.pyramid import Pyramid
from device.vision.reading.classifier import Reading
from device.vision.reading.looks import Look, look_all_round, look_at
from device.vision.reading.pips import stretch_of_pips
from game.value import replace

ODD_LEAN = 0.25  # a top that leans this much otherwise than the viewpoint says does not fit it
ODD_STRETCH = 0.1  # nor does one that is this far from square: 0.1 is about 5 to 6
ODD_PIPS = 0.065  # the same for the pips, which are measured more exactly
OVERHEAD_SLANT = 12  # degrees; a camera that is slanted less is taken to hang straight
STEEPEST = 63  # degrees; 60 are promised, and the slant is measured to about 2
LEAST_AGREEMENT, FULL_AGREEMENT = 0.6, 0.8  # shares of the dice
UPRIGHT_HEADING = 35  # degrees
STANDING = 0.25  # the sine of how far the upright edge of a side may slope in the picture
TOP_SHOWS = 0.05  # how much further than a top a side leans down the picture, at the least
SHADE, SIDE_IN_SHADE = 0.6, 0.1  # what is this much darker than a face excuses this much more of such a lean
WORTH_A_SEARCH = 1.7  # the strictness of `fits` that dice must pass for no viewpoint to be looked for
OTHER_VIEW = 10  # degrees
LEAST_ASPECT = 1.17  # pixels that are nearer to square than this are taken as square
TRIED_DICE, FITTED_DICE = 8, 30  # no more dice than this are looked at, in the search and in the fit
REFINED, ROUNDS = 3, 3  # how many of the tried viewpoints are refined, and how often
# Where it is unsure, the classifier says less than there is. These are the shares that it usually says.
LEAN_SAID, LEAST_LEAN_SAID, STRETCH_SAID = 0.8, 0.5, 0.6
CLEARLY_BETTER = 9  # pixels are taken as square unless the squared errors fall by this much otherwise
# How far the measures of one die scatter. Its stretch is known best from its pips. Size is a logarithm.
STRETCH_SCATTER, PIPS_SCATTER, LEAN_SCATTER, SIZE_SCATTER = 0.04, 0.015, 0.1, 0.05
# How far the logarithms of focal length and aspect, and the share of the lean that is said, may stray.
FOCAL_SCATTER, ASPECT_SCATTER, LEAN_SAID_SCATTER = 0.35, 0.3, 0.1
# Scores count dice that look right. A slanted camera mostly stands upright, which settles a tie.
UPRIGHT_BONUS, CLEAR_LEAD = 0.4, 0.6

_HEADINGS_BY_SLANT = {26: 6, 42: 10, 55: 12, 67: 12}
_ASPECTS = (1.45, 1 / 1.45)

_Looking = Callable[[Pyramid, Sequence[Pose]], list[Look]]
_quickly = partial(look_at, network="quick_classifier")
_carefully = partial(look_at, network="careful_classifier")


class Shot(NamedTuple):
    """A picture, and a face of each die in it: the top or a side, as read on `picture.plane`."""

    picture: Pyramid
    faces: Sequence[Reading]


def is_propped_upright(view: Viewpoint | None) -> bool:
    return bool(view and view.slant >= UPRIGHT_SLANT and abs(view.heading) < UPRIGHT_HEADING)


class Found(NamedTuple):
    viewpoint: Viewpoint | None  # None is straight from above
    size: float  # of a die, on that viewpoint's plane
    agreement: float  # the share of the dice that lie flat by it
    clear: bool  # no other viewpoint explains the dice nearly as well

    @property
    def is_too_steep(self) -> bool:
        return self.agreement >= LEAST_AGREEMENT and bool(self.viewpoint and self.viewpoint.slant > STEEPEST)

    @property
    def is_readable(self) -> bool:
        """Seen from nearly level, the sides of dice agree on no viewpoint, or half on a sideways one."""
        is_upright = not self.viewpoint or abs(self.viewpoint.heading) < UPRIGHT_HEADING
        return self.agreement >= (LEAST_AGREEMENT if is_upright else FULL_AGREEMENT) and not self.is_too_steep


class _Cube(NamedTuple):
    picture: Pyramid
    middle: Pose  # of the whole die, in the picture's pixels


class _Top(NamedTuple):
    """What was measured of one top face, in the picture's pixels and axes."""

    place: complex
    face: Linear  # takes a square of side 1 to it
    lean: complex
    weight: float
    stretch_scatter: float


class _Trial(NamedTuple):
    plane: Plane
    looks: list[Look]  # one for each cube

    @property
    def score(self) -> float:
        def looks_right(look: Look) -> float:
            lean = odd_lean(look, self.plane) / ODD_LEAN
            return look.certainty * math.exp(-(lean**2 + abs(look.stretch / ODD_STRETCH) ** 2) / 2)

        return sum(map(looks_right, self.looks))


def odd_lean(face: Reading | Look, plane: Plane) -> float:
    """How far it leans otherwise than a flat top would.

    With no viewpoint the camera is taken to be overhead, with any lens from a wide one to a very long one.
    """
    flat = plane.lean_at(face.pose.place)
    least = LEAST_LEAN_SAID if plane.viewpoint else 0.0
    if flat:
        flat *= min(1.2, max(least, (face.lean / flat).real))
    return abs(face.lean - flat)


def fits(faces: Sequence[Reading], plane: Plane, strictness: float = 1) -> bool:
    """Whether these dice, taken together, look as the plane's viewpoint says that they should."""
    faces = [face for face in faces if face.doubt not in ("covered", "rolling")]
    if not faces:
        return True
    lean = statistics.median_low(odd_lean(face, plane) for face in faces)
    stretch = abs(sum(face.stretch for face in faces) / len(faces))
    return strictness * lean < ODD_LEAN and strictness * stretch < ODD_STRETCH


def _is_in_shade_above(face: Reading, turn: float) -> bool:
    """Whether what lies just above it in the picture is far darker, as a side is and a top seldom is."""
    upright = np.rot90(face.close_up, -round((face.pose.angle + turn) / (math.pi / 2)))
    edge = (CLOSE_UP_PX - CLOSE_UP_DIE_PX) // 2
    above = upright[edge - 5 : edge - 1, 2 * edge : -2 * edge]
    return bool(above.max(2).mean() < SHADE * max(face.colour))


def stands_upright(face: Reading, plane: Plane) -> bool:
    """Whether one of its edges runs straight down the picture."""
    steps = plane.near(face.pose.place)[1]
    edges = (steps.of(cmath.rect(1, face.pose.angle) * way) for way in (1, 1j))
    return any(abs(edge.real) <= STANDING * abs(edge) for edge in edges)


def possible_sides(faces: Sequence[Reading], plane: Plane) -> list[bool]:
    """Which of these faces may be the sides of dice, if the viewpoint is only a guess.

    A camera that is nearly level sees sides as an overhead one sees tops. But no side is turned, since
    it stands on the table, and the rest of its die shows above it.
    """
    view = plane.viewpoint
    if is_propped_upright(view):
        return [False] * len(faces)
    overhead, downwards = plane_of(None, plane.width, plane.height), {}
    for index, face in enumerate(faces):
        place, steps = plane.near(face.pose.place)
        lean = face.lean * steps.turn / abs(steps.turn)
        if face.doubt or lean.imag < -ODD_LEAN:
            continue
        if not stands_upright(face, plane):
            return [False] * len(faces)
        flat = LEAN_SAID * overhead.lean_at(place)
        # A second side may show beside it, in place of the top above it.
        aside = max(0, abs(lean.real) - abs(flat.real) - TOP_SHOWS)
        excused = SIDE_IN_SHADE if _is_in_shade_above(face, cmath.phase(steps.turn)) else 0
        downwards[index] = lean.imag - max(0, flat.imag) + aside - excused
    is_sideways = bool(view and view.slant >= UPRIGHT_SLANT)
    may_be_level = bool(downwards) and (is_sideways or statistics.mean(downwards.values()) > TOP_SHOWS)
    return [may_be_level and index in downwards for index in range(len(faces))]


def pips_fit(faces: Sequence[Reading]) -> bool:
    """Whether the pips of some 4s and 5s lie in squares. This shows a smaller change of slant than `fits`."""
    squares = [face for face in faces if face.face in (4, 5) and not face.doubt][-4:]
    measured = ((stretch_of_pips(face.close_up), face.pose.angle) for face in squares)
    stretches = [stretch * cmath.rect(1, 2 * angle) for stretch, angle in measured if stretch is not None]
    return len(stretches) < 2 or abs(sum(stretches)) / len(stretches) < ODD_PIPS


def _cubes(shots: Sequence[Shot]) -> list[_Cube]:
    """The plainest dice first, taken from each picture in turn."""
    ranked = []
    for picture, faces in shots:
        faces = sorted(faces, key=lambda face: (face.doubt in ("covered", "rolling"), -face.belief))
        for rank, face in enumerate(faces):
            pose = picture.plane.in_picture(face.pose)
            lean = face.lean * cmath.rect(1, pose.angle - face.pose.angle)
            ranked.append((rank, _Cube(picture, pose.at(pose.place - lean * pose.size / 2))))
    return [cube for _, cube in sorted(ranked, key=lambda pair: pair[0])][:FITTED_DICE]


def _top_of(cube: _Cube, plane: Plane) -> Pose:
    middle = plane.on_table(cube.middle)
    return middle.at(middle.place + (middle.place - plane.foot_of(middle).place) / 2)


def _try(plane: Plane, cubes: Sequence[_Cube], poses: Sequence[Pose], looking: _Looking) -> _Trial:
    looks: dict[int, Look] = {}
    for picture in {id(cube.picture): cube.picture for cube in cubes}.values():
        indices = [index for index, cube in enumerate(cubes) if cube.picture is picture]
        # Every other die is given a quarter turn, so that any bias of the classifier cancels.
        turned = [poses[i]._replace(angle=poses[i].angle + i % 4 * math.pi / 2) for i in indices]
        looks.update(zip(indices, looking(picture.seen_on(plane), turned), strict=True))
    return _Trial(plane, [looks[index] for index in range(len(cubes))])


def _first_try(plane: Plane, cubes: Sequence[_Cube], looking: _Looking) -> _Trial:
    """Two looks, since the first is only roughly framed."""
    rough = _try(plane, cubes, [_top_of(cube, plane) for cube in cubes], _quickly)
    return _try(plane, cubes, [look.pose for look in rough.looks], looking)


def _measured(look: Look, picture: Pyramid, plane: Plane) -> _Top:
    place, steps = plane.near(look.pose.place)
    stretch, scatter = look.stretch / max(STRETCH_SAID, 2 * abs(look.stretch)), STRETCH_SCATTER
    if (of_pips := stretch_of_pips(picture.seen_on(plane).close_up(look.pose))) is not None:
        stretch, scatter = of_pips * cmath.rect(1, 2 * look.pose.angle), PIPS_SCATTER
    turn = cmath.rect(look.pose.size / (1 + abs(stretch)), look.pose.angle)
    face = steps.after(Linear(turn, stretch * turn.conjugate()))
    weight = look.belief * (1 - look.believes("covered") - look.believes("rolling"))
    return _Top(place, face, look.lean * steps.turn / abs(steps.turn), max(weight, 1e-6), scatter)


def _viewpoint_of(numbers: Sequence[float]) -> Viewpoint:
    """The fit varies the slant as a vector, which is smooth through overhead, and the rest as logarithms."""
    slant, heading = cmath.polar(complex(numbers[0], numbers[1]))
    focal, aspect = math.exp(min(2.9, max(-1.2, numbers[2]))), math.exp(min(0.8, max(-0.8, numbers[3])))
    return Viewpoint(min(math.degrees(slant), 84), math.degrees(heading), focal, aspect)


def _errors(tops: Sequence[_Top], plane: Plane, lean_said: float) -> Floats:
    """A row for each top: how far its stretch, lean and size are from the plane's, over their scatter."""
    rows = []
    for top in tops:
        place = plane.to_table(top.place)
        steps = plane.near(place)[1]
        stretch = (top.face.stretch - steps.stretch) / top.stretch_scatter
        lean = (top.lean - lean_said * plane.lean_at(place) * steps.turn / abs(steps.turn)) / LEAN_SCATTER
        size = math.log(max(top.face.area, 1) / max(steps.area, 1e-6)) / 2 / SIZE_SCATTER
        rows.append((stretch.real, stretch.imag, lean.real, lean.imag, size))
    errors = np.array(rows)
    errors[:, 4] -= np.average(errors[:, 4], weights=[top.weight for top in tops])
    return errors


def _fitted(tops: Sequence[_Top], start: Plane, focal: float, aspect: float | None) -> tuple[Plane, float]:
    """The plane that fits best, and the sum of its squared errors. `aspect` is free if it is None.

    These are Gauss-Newton steps, in which a die that disagrees with the rest counts less and less.
    """
    view = start.viewpoint or Viewpoint()
    slant = cmath.rect(math.radians(view.slant), math.radians(view.heading))
    numbers = np.array((slant.real, slant.imag, *np.log((view.focal, aspect or view.aspect)), LEAN_SAID))
    usual = np.array((0, 0, math.log(focal), math.log(aspect or 1), LEAN_SAID))
    scatter = np.array((10, 10, FOCAL_SCATTER, 1e-4 if aspect else ASPECT_SCATTER, LEAN_SAID_SCATTER))
    weights = np.array([top.weight for top in tops])

    def errors_at(numbers: Floats) -> Floats:
        return _errors(tops, Plane(_viewpoint_of(numbers.tolist()), start.width, start.height), numbers[4])

    for tolerance in (6, 3, 2):
        errors = errors_at(numbers)
        trust = (np.sqrt(weights) / (1 + (errors**2).mean(1) / tolerance**2))[:, None]
        slopes = [((errors_at(numbers + 1e-4 * step) - errors) * trust).ravel() / 1e-4 for step in np.eye(5)]
        equations = np.vstack((np.transpose(slopes), np.diag(1 / scatter)))
        wanted = np.concatenate((-(errors * trust).ravel(), (usual - numbers) / scatter))
        numbers += np.linalg.lstsq(equations, wanted, rcond=None)[0].clip(-0.4, 0.4)
    misfit = (
        weights @ (errors_at(numbers) ** 2).sum(1).clip(0, 25) + (((numbers - usual) / scatter) ** 2).sum()
    )
    view = _viewpoint_of(numbers.tolist())
    return Plane(replace(view, aspect=aspect or view.aspect), start.width, start.height), float(misfit)


def _best_plane(trial: _Trial, cubes: Sequence[_Cube], camera: Viewpoint | None) -> Plane:
    tops = [_measured(look, cube.picture, trial.plane) for look, cube in zip(trial.looks, cubes, strict=True)]
    if camera:
        return _fitted(tops, trial.plane, camera.focal, camera.aspect)[0]
    square, square_misfit = _fitted(tops, trial.plane, USUAL_FOCAL, aspect=1)
    free, free_misfit = _fitted(tops, trial.plane, USUAL_FOCAL, aspect=None)
    nearly_square = not free.viewpoint or 1 / LEAST_ASPECT < free.viewpoint.aspect < LEAST_ASPECT
    return square if nearly_square or square_misfit - free_misfit < CLEARLY_BETTER else free


def _refined(plane: Plane, cubes: Sequence[_Cube], camera: Viewpoint | None, looking: _Looking) -> _Trial:
    trial = _first_try(plane, cubes, looking)
    for _ in range(ROUNDS):
        plane = _best_plane(trial, cubes, camera)
        poses = [plane.on_table(trial.plane.in_picture(look.pose)) for look in trial.looks]
        trial = _try(plane, cubes, poses, looking)
    return trial


def _to_try(camera: Viewpoint | None) -> list[Viewpoint]:
    """Overhead comes first."""
    overhead = replace(camera or Viewpoint(), slant=0, heading=0)
    slanted = [
        replace(overhead, slant=slant, heading=math.remainder(360 * step / count, 360))
        for slant, count in _HEADINGS_BY_SLANT.items()
        for step in range(count)
    ]
    return [overhead, *slanted, *(Viewpoint(aspect=aspect) for aspect in _ASPECTS if not camera)]


def _degrees_between(one: Viewpoint | None, other: Viewpoint | None) -> float:
    slants = [cmath.rect(view.slant, math.radians(view.heading)) if view else 0j for view in (one, other)]
    return abs(slants[0] - slants[1])


def is_another_view(one: Viewpoint | None, other: Viewpoint | None) -> bool:
    return _degrees_between(one, other) > OTHER_VIEW


def _with_upright_bonus(trial: _Trial) -> float:
    view = trial.plane.viewpoint or Viewpoint()
    return trial.score + (UPRIGHT_BONUS if view.slant < 20 or abs(view.heading) < UPRIGHT_HEADING else 0)


def _best_trials(cubes: Sequence[_Cube], camera: Viewpoint | None) -> list[_Trial]:
    """Overhead and the most promising other viewpoints, refined, with the best first."""
    width, height, few = cubes[0].picture.width, cubes[0].picture.height, cubes[:TRIED_DICE]
    overhead, *others = (Plane(view, width, height) for view in _to_try(camera))
    tried = [_first_try(plane, few, _quickly) for plane in others]
    chosen: list[Plane] = []
    for plane, _ in sorted(tried, key=_with_upright_bonus, reverse=True):
        if len(chosen) < REFINED and all(_degrees_between(plane.viewpoint, p.viewpoint) > 30 for p in chosen):
            chosen.append(plane)
    refined = [_refined(plane, few, camera, _carefully) for plane in (overhead, *chosen)]
    return sorted(refined, key=_with_upright_bonus, reverse=True)


def find_viewpoint(
    shots: Sequence[Shot], camera: Viewpoint | None = None, about: Plane | None = None
) -> Found | None:
    """The viewpoint of these pictures, if they show any die. `camera` gives its lens and pixels, if known.

    If it is known to be `about` that of a plane, no others are tried, which saves most of the work.
    """
    cubes = _cubes(shots)
    if not cubes:
        return None
    best, *others = [_Trial(about, [])] if about else _best_trials(cubes, camera)
    rivals = [trial for trial in others if _degrees_between(trial.plane.viewpoint, best.plane.viewpoint) > 35]
    clear = all(best.score - rival.score > CLEAR_LEAD for rival in rivals)
    plane, looks = _refined(best.plane, cubes, camera, look_all_round)
    flat = [look for look in looks if look.belief > 0.5 and odd_lean(look, plane) < ODD_LEAN]
    size = statistics.median(look.pose.size for look in flat or looks)
    view = plane.viewpoint or Viewpoint()
    rounded = Viewpoint(
        round(view.slant, 1), round(view.heading, 1), round(view.focal, 3), round(view.aspect, 3)
    )
    is_overhead = view.slant < OVERHEAD_SLANT and view.aspect == 1
    return Found(None if is_overhead else rounded, size, len(flat) / len(looks), clear)
