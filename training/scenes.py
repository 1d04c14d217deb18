"""A small labelled picture of dice, as some camera might have taken it."""

from typing import Literal, NamedTuple

import cv2
import numpy as np

from device.vision.picture.arrays import Floats, Pixels
from device.vision.reading.networks import EMBLEM, NUMERAL, STATES
from training import clutter, surfaces
from training.cubes import Lamp, render
from training.makes import Make, cup_make, gamers_make, random_make, with_narrow_six
from training.paints import Chance, sometimes
from training.surfaces import SIDE

_CORNERS = np.array([(x, y, z) for x in (-0.5, 0.5) for y in (-0.5, 0.5) for z in (-0.5, 0.5)])
_PIP_ZONE = np.array([(x, y, 0.5) for x in np.linspace(-0.33, 0.33, 7) for y in np.linspace(-0.33, 0.33, 7)])
EITHER = -1  # the state of a die that is too near a borderline to teach one
MOST_HIDDEN = 0.65  # a die hidden by more than this is neither taught as a die nor as none

# A "tray" is seen from nearly above and a "kitchen" from aside, as the box sees them: with a calm floor and
# mostly plain dice. Only these have stacks. A "snapshot" is anything that someone might photograph.
# A "hoard" is a small picture of gamers' dice, and a "cloth" a patterned table that may have no dice at all.
# A "pile" is a tray from straight above, with many stacks. A "cup" holds one die, often as dark as itself.
# "sixes" is a snapshot in which half the dice show a 6 whose two columns stand close together.
Setting = Literal["tray", "kitchen", "snapshot", "hoard", "cloth", "pile", "cup", "sixes"]
TIDY = ("tray", "kitchen", "pile")


class Label(NamedTuple):
    x: float  # the middle of the top face
    y: float
    size: float
    angle: float
    lean_x: float  # the top face's normal, in the picture's axes
    lean_y: float
    face: int
    state: int  # an index into STATES, or EITHER
    hidden: float  # the share of the pips' zone that cannot be seen
    light_pips: bool
    glare: float  # the linear light that the lamp's reflection adds to the top face
    wash_blue: float  # the levels that it adds in the finished picture
    wash_green: float
    wash_red: float


class Scene(NamedTuple):
    pixels: Pixels
    labels: Floats  # one Label a row
    size: float
    lean: complex  # of the table, and so of every flat die
    setting: Setting


class _Placed(NamedTuple):
    make: Make
    middle: Floats  # in pixels, with z up from the floor
    size: float
    turn: Floats
    state: str = "whole"


def _turn(axis: tuple[float, float, float], radians: float) -> Floats:
    return np.asarray(cv2.Rodrigues(np.array(axis, float) * radians)[0])


def _collide(one: _Placed, other: _Placed) -> bool:
    """Dice that sank into each other would look stacked."""
    apart = np.hypot(*(one.middle - other.middle)[:2]) / (one.size + other.size)
    if not 0.49 < apart < 0.7:
        return bool(apart <= 0.49)
    squares = [
        (
            die.middle[:2].tolist(),
            (0.9 * die.size,) * 2,
            float(np.degrees(np.arctan2(die.turn[1, 0], die.turn[0, 0]))),
        )
        for die in (one, other)
    ]
    return cv2.rotatedRectangleIntersection(squares[0], squares[1])[0] != cv2.INTERSECT_NONE


def _on_top(chance: Chance, below: _Placed, plain: bool, neat: bool) -> _Placed:
    """A die on this one. Unless `neat`, it is turned or shifted enough for the stack to show from above."""
    shift, angle = chance.uniform(-0.38, 0.38, 2), chance.uniform(0, np.pi / 2)
    if neat:
        shift, angle = chance.normal(0, 0.04, 2), chance.normal(0, 0.08)
    elif abs(shift).max() < 0.12:
        angle = chance.uniform(0.25, 1.32)
    make = random_make(chance, plain=plain) if chance.random() < 0.4 else below.make
    middle, nearer = below.middle + np.append(shift, 1) * below.size, chance.uniform(1, 1.07)
    return _Placed(make, middle, below.size * nearer, _turn((0, 0, 1), angle) @ below.turn, "stacked")


def _cocked(chance: Chance, die: _Placed) -> _Placed:
    """Tipped up on one edge, most often so far that two faces are about as high."""
    tip = chance.uniform(0.7, 0.785) if chance.random() < 0.6 else chance.uniform(0.42, 0.7)
    turn = die.turn @ _turn((0, 1, 0), chance.normal(0, 0.15)) @ _turn((1, 0, 0), tip)
    turn = turn @ _turn((0, 0, 1), chance.integers(2) * np.pi / 2)
    return die._replace(turn=turn, middle=die.middle * (1, 1, 1.35), state="cocked")


def _place(chance: Chance, size: float, floor: Floats, setting: Setting) -> list[_Placed]:
    """Loose dice, clusters, touching rows and blocks, with now and then one cocked, stacked or rolling."""
    dice: list[_Placed] = []
    tidy = setting in TIDY
    plain = setting == "pile" or ((tidy or setting == "sixes") and chance.random() < 0.65)
    make = random_make(chance, plain=plain)
    huddled = chance.choice((0.35, 0.85), p=(0.7, 0.3))  # the share of dice that lie against another
    for _ in range(int(chance.integers(8, 22) * min(1.3, 34 / size))):
        if setting == "hoard" or (setting == "sixes" and chance.random() < 0.25):
            make = gamers_make(chance)
        elif chance.random() < 0.75:
            make = random_make(chance, floor if chance.random() < 0.08 else None, plain)
        side = size * chance.uniform(0.87, 1.15)
        turn = _turn((0, 0, 1), chance.uniform(0, 6.28))
        start = np.array((*chance.uniform(-0.38 * SIDE, 0.38 * SIDE, 2), side / 2))
        if dice and chance.random() < huddled:
            heading = _turn((0, 0, 1), chance.uniform(0, 6.28))[0, :2]
            start[:2] = dice[-1].middle[:2] + heading * side * chance.uniform(1, 1.3)
        count = chance.integers(2, 7) if chance.random() < 0.13 else 1
        gap, ragged = chance.uniform(0.995, 1.05), chance.choice((0.003, 0.03))
        width = 2 if count > 3 and chance.random() < 0.4 else count
        for index in range(count):
            step = np.array((index % width, index // width + chance.normal(0, ragged), 0))
            middle = start + turn @ step * side * gap
            if not any(_collide(_Placed(make, middle, side, turn), die) for die in dice):
                quarter = _turn((0, 0, 1), chance.integers(4) * np.pi / 2 + chance.normal(0, ragged))
                make = random_make(chance) if chance.random() < 0.15 else make
                dice.append(_Placed(make, middle, side, turn @ quarter))
        odd = chance.random()
        if count > 1 or not dice or dice[-1].state != "whole":
            continue
        if odd < 0.045:
            dice[-1] = _cocked(chance, dice[-1])
        elif odd < 0.08:
            dice[-1] = dice[-1]._replace(state="rolling")
        elif tidy and odd < (0.55 if setting == "pile" else 0.34):
            neat = setting == "kitchen" and chance.random() < 0.25
            dice.append(_on_top(chance, dice[-1], plain, neat))
    return dice


def _in_cup(chance: Chance, size: float, floor: Floats) -> list[_Placed]:
    make = cup_make(chance, floor)
    middle = np.array((*chance.normal(0, 0.13 * size, 2), size / 2))
    return [_Placed(make, middle, size, _turn((0, 0, 1), chance.uniform(0, 6.28)))]


def _cast_shadows(chance: Chance, picture: Floats, dice: list[_Placed], view: Floats, sun: Floats) -> None:
    for towards, softness, depth in (
        (sun, chance.uniform(0.6, 6), chance.uniform(0.1, 0.9)),
        (np.append(chance.normal(0, 0.25, 2), 1), 3, chance.uniform(0.1, 0.6)),
    ):
        mask = np.zeros((SIDE, SIDE), np.uint8)
        for die in dice:
            corners = die.middle + _CORNERS @ die.turn.T * die.size * 0.92
            fallen = (corners - corners[:, 2:] * towards / towards[2]) @ view.T
            cv2.fillConvexPoly(mask, cv2.convexHull((fallen[:, :2] + SIDE / 2).astype(np.int32)), (255,))
        surfaces.darken(picture, cv2.GaussianBlur(mask, (0, 0), softness) * np.float32(depth / 255))


def _smeared(chance: Chance, colour: Floats, cover: Floats, length: int) -> tuple[Floats, Floats]:
    kernel = np.zeros((2 * length + 1,) * 2, np.float32)
    reach = (_turn((0, 0, 1), chance.uniform(0, 6.28))[0, :2] * length).astype(int)
    cv2.line(
        kernel,
        (length - reach).tolist(),
        (length + reach).tolist(),
        (1,),
        int(chance.integers(1, length + 1)),
    )
    both = cv2.copyMakeBorder(
        np.dstack((colour * cover[..., None], cover)), length, length, length, length, cv2.BORDER_CONSTANT
    )
    both = cv2.filter2D(both, -1, kernel / kernel.sum())
    return both[..., :3] / (both[..., 3:] + 1e-4), both[..., 3].clip(0, 1)


def _random_view(chance: Chance, setting: Setting) -> Floats:
    """Turns the table's axes into the camera's."""
    if setting == "tray":
        degrees = chance.triangular(0, 0, 36)
    elif setting in ("pile", "cup"):
        degrees = chance.triangular(0, 0, 14)
    elif setting == "kitchen":
        degrees = chance.triangular(18, 54, 71)
    else:
        degrees = chance.uniform(0, 12) if chance.random() < 0.25 else chance.triangular(4, 36, 60)
    heading = chance.uniform(0, 6.28)
    return _turn((np.cos(heading), np.sin(heading), 0), np.radians(degrees))


def _face_as_labelled(make: Make, face: int) -> int:
    if make.numerals:
        return NUMERAL
    return EMBLEM if face == make.emblem_face else face


def _draw_dice(
    chance: Chance, picture: Floats, owner: Floats, size: float, view: Floats, setting: Setting
) -> list[tuple[Label, Floats]]:
    """Draw dice from the farthest to the nearest. Gives each one's label and the pixels of its pips' zone."""
    floor = picture[::16, ::16].mean((0, 1)) + 0.003
    dice = _in_cup(chance, size, floor) if setting == "cup" else _place(chance, size, floor, setting)
    sun = _turn((0, 0, 1), chance.uniform(0, 6.28)) @ _turn((1, 0, 0), chance.uniform(0.05, 1.2))[2]
    lamp = Lamp(
        view @ sun, chance.triangular(0.1, 0.9, 1), chance.uniform(0.08, 0.3), chance.uniform(0, 1.5) ** 2
    )
    glaring = chance.choice((0.03, 0.7), p=(0.78, 0.22))
    _cast_shadows(chance, picture, dice, view, sun)
    drawn: list[tuple[Label, Floats]] = []
    for die in sorted(dice, key=lambda die: (die.state == "stacked", (view @ die.middle)[2])):
        pose, face = view @ die.turn, int(chance.integers(1, 7))
        if setting == "sixes":
            die = die._replace(make=with_narrow_six(chance, die.make))
            face = 6 if chance.random() < 0.4 else face
        if die.make.emblem_face and chance.random() < 0.35:
            face = die.make.emblem_face
        if pose[2, 2] < 0.25:  # it is cocked away from the camera
            pose = view @ _turn((0, 0, 1), np.pi) @ die.turn
        glare = sometimes(chance, glaring, chance.uniform(0.15, 1.05) ** 2)
        colour, cover, body = render(chance, die.make, face, pose, die.size, lamp, glare)
        if die.state == "rolling":
            colour, cover = _smeared(chance, colour, cover, int(die.size * chance.uniform(0.1, 0.3)) + 1)
        middle = ((view @ die.middle)[:2] + SIDE / 2).round()
        left, top = middle.astype(int) - len(cover) // 2
        window = np.s_[max(top, 0) : max(top + len(cover), 0), max(left, 0) : max(left + len(cover), 0)]
        height, width = owner[window].shape
        if height and width:
            part = np.s_[max(-top, 0) : max(-top, 0) + height, max(-left, 0) : max(-left, 0) + width]
            if die.state == "stacked" and chance.random() < 0.55:
                surfaces.darken(picture[window], 0.6 * cv2.blur(np.roll(cover, 2, (0, 1)), (7, 7))[part])
            if die.make.clear:  # the floor shows through, in the die's tint
                tint = die.make.body / die.make.body.max()
                colour[part] += picture[window] * (tint * die.make.clear * chance.uniform(0, 0.35)).astype(
                    np.float32
                )
            surfaces.lay(picture[window], colour[part], cover[part])
            owner[window][cover[part] > 0.5] = len(drawn)
            x, y = middle + pose[:2, 2] * die.size / 2
            edge = pose[:2, 0] + (pose[1, 1], -pose[0, 1])  # both edges have a say in a slanted view
            place = x, y, die.size, np.arctan2(edge[1], edge[0]), pose[0, 2], pose[1, 2]
            face, state = _face_as_labelled(die.make, face), STATES.index(die.state)
            light_pips = bool(die.make.ink.sum() > die.make.body.sum())
            label = Label(*place, face, state, 0, light_pips, glare, *body)
            drawn.append((label, middle + _PIP_ZONE @ pose[:2].T * die.size))
    return drawn


def _with_cover(label: Label, zone: Floats, owner: Floats, index: int) -> Label:
    x, y = (zone.round().astype(int) + 1).clip(0, SIDE + 1).T
    hidden = float((owner[y, x] != index).mean())
    if label.state == STATES.index("rolling") or hidden < 0.03:
        return label._replace(hidden=hidden)
    return label._replace(hidden=hidden, state=STATES.index("covered") if hidden > 0.11 else EITHER)


def _photograph(chance: Chance, picture: Floats, labels: Floats, size: float) -> Pixels:
    """Light the scene and spoil it as a camera would. Each label's body colour gives way to its wash."""
    light = np.exp(chance.uniform(0, 0.2) * surfaces.noise(chance, 120))
    if chance.random() < 0.25:
        light *= 1 - chance.uniform(0.2, 0.8) * (surfaces.ramp(chance) / chance.uniform(3, 50)).clip(0, 1)
    warmth = chance.normal(0.08, 0.22)
    too_dark = sometimes(chance, 0.12, chance.uniform(0, 3))
    too_bright = sometimes(chance, 0.08, chance.uniform(0, 1.1))
    exposure = np.exp(chance.normal(0, 0.28) + too_bright - too_dark)
    light = surfaces.tinted(light, exposure * np.exp((-warmth, chance.normal(0, 0.05), 0.6 * warmth)))
    power, contrast = 1 / chance.uniform(1.8, 2.4), sometimes(chance, 0.5, chance.uniform(0, 0.6))

    def develop(linear: Floats) -> Floats:
        shown = linear.clip(1e-5, 1) ** power
        return np.asarray(255 * (shown + contrast * shown * (1 - shown) * (2 * shown - 1)))

    x, y = labels[:, :2].astype(int).clip(0, SIDE - 1).T
    body, glare = labels[:, -3:] * light[y, x], labels[:, -4:-3] * light[y, x]  # as `_draw_dice` left them
    labels[:, -3:] = develop(body + glare) - develop(body)
    softness = 0.35 + size * chance.triangular(0, 0.04, 0.23) ** 2
    shown = develop(cv2.GaussianBlur(picture * light, (0, 0), softness))
    if chance.random() < 0.25:  # a phone's processing: stronger colours and local contrast
        grey = cv2.merge([cv2.cvtColor(shown.astype(np.float32), cv2.COLOR_BGR2GRAY)] * 3)
        shown += chance.uniform(0, 0.3) * (shown - grey) + chance.uniform(0, 0.4) * (
            grey - cv2.blur(grey, (31, 31))
        )
    grain = chance.standard_normal((int(SIDE / chance.uniform(1.3, 2.5)),) * 2 + (3,), np.float32)
    shown += cv2.resize(grain, (SIDE, SIDE)) * chance.uniform(0.3, 2.4) ** 2
    if chance.random() < 0.45:
        shown += chance.uniform(0.2, 1.2) * (shown - cv2.GaussianBlur(shown, (0, 0), 1.5))
    if chance.random() < 0.05:  # a camera without colour
        shown[:], labels[:, -3:] = shown.mean(2, keepdims=True), labels[:, -3:].mean(1, keepdims=True)
    return _through_jpeg(shown.clip(0, 255).astype(np.uint8), int(chance.integers(45, 98)))


def _through_jpeg(pixels: Pixels, quality: int) -> Pixels:
    return np.asarray(cv2.imdecode(cv2.imencode(".jpg", pixels, (cv2.IMWRITE_JPEG_QUALITY, quality))[1], 1))


def sometimes_coarse(chance: Chance, pixels: Pixels, size: float) -> Pixels:
    """Digital zoom and chat programs enlarge a picture in which a die had only a dozen pixels."""
    side = round(SIDE * chance.triangular(10.5, 14, 20) / size)
    if side > SIDE / 1.4 or chance.random() < 0.55:
        return pixels
    shrinking = cv2.INTER_AREA if chance.random() < 0.7 else cv2.INTER_LINEAR
    small = cv2.resize(pixels, (side, side), interpolation=shrinking)
    crisp = chance.uniform(0, 0.9)
    small = cv2.addWeighted(small, 1 + crisp, cv2.GaussianBlur(small, (0, 0), 1), -crisp, 0)
    if chance.random() < 0.6:
        small = _through_jpeg(small, int(chance.integers(75, 99)))
    ways = (cv2.INTER_NEAREST_EXACT, cv2.INTER_AREA, cv2.INTER_LINEAR, cv2.INTER_CUBIC)
    large = cv2.resize(
        small, (SIDE, SIDE), interpolation=int(chance.choice(ways, p=(0.35, 0.35, 0.15, 0.15)))
    )
    return _through_jpeg(large, int(chance.integers(65, 95)))


def _cluttered_floor(chance: Chance, size: float, tidy: bool, empty: bool) -> Floats:
    jumbled = not tidy and chance.random() < (0.2 if empty else 0.04)
    picture = surfaces.jumble(chance) if jumbled else surfaces.floor(chance, tidy and chance.random() < 0.6)
    if chance.random() < (0.6 if empty else 0.05):
        clutter.LARGE[chance.integers(len(clutter.LARGE))](chance, picture, size)
    things = (*clutter.SMALL, *(surfaces.scatter,) * 5, surfaces.print_tile)
    for _ in range(chance.integers(2, 7) if empty else chance.integers(-2, 4)):
        things[chance.integers(len(things))](chance, picture, size)
    return picture


def draw_scene(chance: Chance, setting: Setting) -> Scene:
    tidy, view = setting in TIDY, _random_view(chance, setting)
    size = chance.uniform(60, 100) if chance.random() < 0.03 else chance.triangular(15, 29, 46)
    if setting == "kitchen":
        size = max(size, 22)
    owner = np.full((SIDE, SIDE), -1)
    if setting == "cloth":
        empty, picture = chance.random() < 0.65, surfaces.tablecloth(chance, size)
    elif setting in ("hoard", "pile", "sixes"):
        empty, picture = False, surfaces.floor(chance, calm=True)
    elif setting == "cup":
        empty, picture = chance.random() < 0.1, surfaces.cup(chance, size)
    else:
        empty = not tidy and chance.random() < 0.24
        picture = _cluttered_floor(chance, size, tidy, empty)
    drawn: list[tuple[Label, Floats]] = (
        [] if empty else _draw_dice(chance, picture, owner, size, view, setting)
    )
    if setting != "cup" and chance.random() < 0.3:
        near = drawn[chance.integers(len(drawn))][0][:2] if drawn else (SIDE / 2, SIDE / 2)
        owner[surfaces.reach_over(chance, picture, near + chance.normal(0, size / 2, 2), size) > 0.5] = -1
    owner = np.pad(owner, 1, constant_values=-1)
    rows = [_with_cover(label, zone, owner, index) for index, (label, zone) in enumerate(drawn)]
    labels = np.array(rows, np.float32).reshape(-1, len(Label._fields))
    pixels = _photograph(chance, picture, labels, size)
    if not tidy:
        pixels = sometimes_coarse(chance, pixels, size)
    return Scene(pixels, labels, size, complex(*view[:2, 2]), setting)
