"""What the dice of one set have in common: their shape, body, pips and finish."""

from dataclasses import dataclass, replace

import numpy as np

from device.vision.picture.arrays import Floats
from training.emblems import draw_emblem, draw_numerals, draw_serial
from training.paints import Chance, everyday_paint, metal, paint, sometimes

LEAST_INK_GAP = 0.3  # between the colours of pips and body, as the eye sees them, from 0 to 1


@dataclass(frozen=True)
class Pips:
    """How the pips are laid out. Lengths are shares of the die's side."""

    radius: float
    ace: float  # the radius of the 1
    step: float  # from the middle of a face to a row of pips
    six: tuple[float, float] = (1, 1)  # how the 6 is stretched, across its two columns and along them
    two: tuple[float, float] = (1, 1)  # the same for the 2, which stands upright if the first is 0
    red: tuple[int, ...] = ()  # the faces whose pips are red


@dataclass(frozen=True)
class Make:
    """Lengths are shares of the die's side."""

    body: Floats
    ink: Floats
    pips: Pips
    edge: float  # the radius of the edges
    ball: float  # the radius of the sphere that cuts off the corners
    dimple: float  # the slope at a pip's lip; 0 for printed pips
    ring: float  # how much the lip is darkened or lightened
    gloss: float
    metallic: float = 0.0  # how much the pips' brightness depends on their slope
    glint: float = 0.0  # the light that a polished lip round each pip mirrors
    sunk: float = 0.0  # the light that is mirrored in curls by a face that sank as it cooled
    pearl: float = 0.0  # the strength of light and dark streaks
    swirl: Floats | None = None  # the second colour of a two-tone body
    veins: Floats | None = None  # the colour of thin lines, as in stone
    specks: Floats | None = None  # the colour of glitter or speckles
    clear: float = 0.0  # 0 is opaque
    emblem: Floats | None = None  # a mask that takes the place of the pips of `emblem_face`
    emblem_face: int = 0
    serial: Floats | None = None  # a mask of small print between the pips, as on casino dice
    numerals: tuple[Floats, ...] = ()  # a mask for each face, in place of all pips

    def picture_on(self, face: int) -> Floats | None:
        """The mask that this face has in place of pips, if any."""
        if self.numerals:
            return self.numerals[face - 1]
        return self.emblem if face == self.emblem_face else None


def _gap(one: Floats, other: Floats) -> float:
    return float(np.linalg.norm(one**0.45 - other**0.45))


def _western_pips(chance: Chance, rounded: bool) -> Pips:
    step = chance.triangular(0.16, 0.225, 0.27) if rounded else chance.triangular(0.18, 0.255, 0.31)
    radius = min(chance.triangular(0.05, 0.105, 0.145), step * 0.52)
    ace = min(0.22, radius * (1 + sometimes(chance, 0.08, chance.uniform(0.1, 1.3))))
    six = (chance.uniform(0.95, 1.2), chance.uniform(0.66, 1.1)) if chance.random() < 0.55 else (1, 1)
    return Pips(radius, ace, step, six)


def _eastern_pips(chance: Chance, dark: bool) -> Pips:
    """Fat pips that huddle in the middle, a large 1 and a close-set 2. On a pale die the 1 is red."""
    step = chance.uniform(0.15, 0.25)
    radius = min(step * chance.uniform(0.45, 0.66), 0.135)
    across = max(1.0, 1.85 * radius / step) * chance.uniform(1, 1.15)
    upright = chance.random() < 0.55
    return Pips(
        radius,
        ace=chance.uniform(radius, 0.27),
        step=step,
        six=(across, chance.uniform(1.05 * radius / step, 1)),
        two=(0, chance.uniform(1.1 * radius / step, 1.3)) if upright else (chance.uniform(0.7, 1.1),) * 2,
        red=((1,), (1, 4), ())[chance.integers(3)] if dark else (),
    )


def _plain(chance: Chance, body: Floats) -> Make:
    lightness = float(body @ (0.1, 0.6, 0.3))
    dark_pips = chance.random() < np.interp(lightness, (0.06, 0.2, 0.5, 0.62), (0, 0.35, 0.75, 1))
    eastern = chance.random() < (0.22 if dark_pips else 0.11)
    ball = chance.triangular(0.62, 0.67, 0.8) if chance.random() < (0.5 if eastern else 0.76) else 1.0
    return Make(
        body=body,
        ink=np.full(3, chance.uniform(0.004, 0.04) if dark_pips else chance.uniform(0.6, 0.92)),
        pips=_eastern_pips(chance, bool(dark_pips))
        if eastern
        else _western_pips(chance, rounded=ball < 0.75),
        edge=chance.triangular(0.02, 0.07, 0.22) if ball == 1 else chance.uniform(0.03, 0.22),
        ball=ball,
        dimple=sometimes(chance, 0.87, chance.uniform(0.3, 1.3)),
        ring=sometimes(chance, 0.35, chance.uniform(-0.7, 0.5)),
        gloss=chance.uniform(0.1, 1),
        sunk=sometimes(chance, 0.1, chance.uniform(0.3, 1.1) ** 2),
    )


def _with_other_ink(chance: Chance, make: Make) -> Make:
    """Gold, copper, silver or coloured pips, if they can be seen on this body."""
    pips = replace(make.pips, red=())
    if chance.random() < 0.62:
        ink = metal(chance)
        faint = _gap(ink, make.body) < LEAST_INK_GAP
        ring = chance.uniform(-0.8, -0.45 if faint else 0.1)  # the dimple's dark rim shows a faint pip
        return replace(make, ink=ink, pips=pips, metallic=chance.uniform(0.2, 1), ring=ring)
    ink = paint(chance, (0.6, 1), (0.45, 0.95), (-0.08, chance.choice((0.05, 0.05, 0.92))))
    return make if _gap(ink, make.body) < LEAST_INK_GAP else replace(make, ink=ink, pips=pips)


def _marbled(chance: Chance, make: Make) -> Make:
    swirl = everyday_paint(chance)
    two_tone = chance.random() < 0.7 and (make.metallic or _gap(swirl, make.ink) > 0.8 * LEAST_INK_GAP)
    step = chance.triangular(0.18, 0.225, 0.27)
    radius = step * chance.uniform(0.36, 0.54)
    return replace(
        make,
        pips=Pips(radius, radius, step, six=(chance.uniform(1, 1.15), chance.uniform(0.8, 1.05))),
        pearl=chance.uniform(0.1, 0.85),
        swirl=swirl if two_tone else None,
    )


def _stone(chance: Chance) -> Make:
    """Gold pips on a body that is veined like marble, or swirled with black or white."""
    white, black = paint(chance, (0, 0.1), (0.75, 0.97)), paint(chance, (0, 0.3), (0.1, 0.3))
    body = white if chance.random() < 0.45 else paint(chance, (0.3, 0.9), (0.25, 0.75))
    return replace(
        _plain(chance, body),
        ink=paint(chance, (0.3, 0.6), (0.8, 1), (0.06, 0.13)),
        metallic=chance.uniform(0.1, 0.8),
        ring=chance.uniform(-0.7, -0.15),
        pearl=chance.uniform(0, 0.5),
        swirl=(None, None, black, white)[chance.integers(4)],
        veins=(None, black, body * 0.3, np.sqrt(body))[chance.integers(4)],
    )


def _casino(chance: Chance, make: Make) -> Make:
    radius = chance.uniform(0.1, 0.135)
    return replace(
        make,
        body=paint(chance, (0.85, 1), (0.45, 0.9), (-0.03, chance.choice((0.02, 0.02, 0.8)))),
        ink=np.full(3, chance.uniform(0.7, 0.95)),
        pips=Pips(radius, radius, step=chance.uniform(0.26, 0.31)),
        edge=chance.uniform(0.012, 0.03),
        ball=1.0,
        dimple=0.0,
        ring=0.0,
        clear=chance.uniform(0.2, 0.8),
        serial=draw_serial(chance) if chance.random() < 0.6 else None,
    )


def random_make(chance: Chance, like: Floats | None = None, plain: bool = False) -> Make:
    """A set of dice; of about the colour `like`, if that is given."""
    kind = chance.choice(
        ("plain", "marbled", "clear", "speckled", "casino"), p=(0.36, 0.39, 0.17, 0.05, 0.03)
    )
    kind = "plain" if plain else kind
    body = paint(chance, (0.55, 1), (0.3, 0.95)) if kind == "clear" else everyday_paint(chance)
    make = _plain(
        chance, body if like is None else like * np.exp(chance.normal(0.1, 0.25, 3)).clip(0, 0.9 / like.max())
    )
    if kind == "clear" and chance.random() < 0.85:
        white = np.full(3, chance.uniform(0.7, 0.98))
        make = replace(make, ink=white, body=make.body * 0.8, pips=replace(make.pips, red=()))
    if chance.random() < (0.7 if kind == "marbled" else 0.14):
        make = _with_other_ink(chance, make)
    if kind == "marbled":
        make = _marbled(chance, make)
    if kind == "clear" or (kind == "marbled" and chance.random() < 0.15):
        make = replace(make, clear=chance.uniform(0.35, 1), gloss=chance.uniform(0.5, 1))
    if kind == "speckled" or (kind != "plain" and chance.random() < 0.12):
        make = replace(make, specks=everyday_paint(chance))
    if kind == "casino":
        make = _casino(chance, make)
    if chance.random() < 0.055:  # such dice mostly have sharp corners
        if chance.random() < 0.7:
            make = replace(make, ball=1.0, edge=chance.uniform(0.02, 0.1))
        return replace(make, numerals=draw_numerals(chance))
    if chance.random() < (0.26 if kind == "plain" else 0.07):
        make = replace(make, emblem=draw_emblem(chance), emblem_face=int(chance.choice((1, 6))))
    return make


def _as_eastern(chance: Chance, make: Make) -> Make:
    pips = _eastern_pips(chance, dark=bool(make.ink.sum() < make.body.sum()))
    return replace(make, pips=pips, ball=1.0, edge=chance.uniform(0.02, 0.12))


def with_narrow_six(chance: Chance, make: Make) -> Make:
    """On many dice the columns of the 6 are drawn together, and spread lengthwise to make room for 3 pips."""
    pips = make.pips
    across = max(chance.uniform(0.55, 1), 1.1 * pips.radius / pips.step)
    along = max(chance.uniform(1, 1.2), 1.85 * pips.radius / pips.step)
    return replace(make, pips=replace(pips, six=(across, along)))


def _with_dim_pips(chance: Chance) -> Make:
    """Red or other coloured pips, which may be no lighter than the body."""
    if chance.random() < 0.45:
        body = paint(chance, (0, 0.2), (0.12, 0.36))
    else:
        body = paint(chance, (0.3, 0.9), (0.2, 0.85), (0.48, 0.75))
    ink = paint(chance, (0.6, 0.95), (0.38, 0.85), (-0.06, chance.choice((0.02, 0.02, 0.02, 0.4))))
    make = replace(_plain(chance, body), ink=ink)
    if chance.random() < 0.4:
        swirl = paint(chance, (0, 0.1), (0.8, 0.97)) if chance.random() < 0.7 else None
        make = replace(make, pearl=chance.uniform(0.05, 0.5), swirl=swirl)
    return make


def gamers_make(chance: Chance) -> Make:
    """The polished dice of a hoard, which are chosen for their looks and not to be read."""
    kind = chance.choice(("dim", "bright", "stone", "marbled", "any"), p=(0.24, 0.1, 0.26, 0.14, 0.26))
    if kind == "dim":
        make = _with_dim_pips(chance)
    elif kind == "bright":
        body = paint(chance, (0.1, 0.9), (0.75, 1), (0.05, 0.3))
        make = replace(_plain(chance, body), ink=np.full(3, 0.02))
    elif kind == "stone":
        make = _stone(chance)
    elif kind == "marbled":
        make = _marbled(chance, _with_other_ink(chance, _plain(chance, everyday_paint(chance))))
    else:
        make = random_make(chance)
    step = chance.uniform(0.19, 0.26)
    radius = step * (chance.uniform(0.3, 0.45) if kind == "bright" else chance.uniform(0.38, 0.52))
    return replace(
        make,
        pips=Pips(radius, radius, step, six=(chance.uniform(1, 1.12), chance.uniform(0.85, 1.05))),
        ball=chance.uniform(0.62, 0.72) if chance.random() < 0.75 else 1.0,
        edge=chance.uniform(0.06, 0.2),
        gloss=chance.uniform(0.5, 1),
        glint=sometimes(chance, 0.12, chance.uniform(0.1, 0.9)),
        sunk=sometimes(chance, 0.3, chance.uniform(0.3, 1.1) ** 2),
    )


def cup_make(chance: Chance, floor: Floats) -> Make:
    """A die in a cup is often as dark as the cup, and often of the Eastern kind."""
    kind = chance.random()
    if kind < 0.1:
        return _casino(chance, _plain(chance, floor))
    if kind < 0.4:
        make = replace(_plain(chance, paint(chance, (0, 0.2), (0.04, 0.2))), gloss=chance.random() ** 3)
    else:
        make = random_make(chance, floor if kind < 0.6 else None, plain=chance.random() < 0.8)
    return _as_eastern(chance, make) if chance.random() < 0.55 else make
