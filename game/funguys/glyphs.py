"""The OLED has no colour, so each mushroom has a shape. The browser's cards wear the same shapes."""

from game.view import Glyph

_SHEETS = (
    """
    pink    orange  blue    green   grey    purple  magic   any
    .##.##. ...#... ..###.. ..###.. ....... ...#... #..#..# .###.
    ####### ...#... .###... ..###.. .###### ..#.#.. .#.#.#. #...#
    ####### ..###.. ###.... ####### .###### .#...#. ..###.. ....#
    ####### ..###.. ###.... ####### .###### #.....# ####### ..##.
    .#####. .#####. ###.... ####### .###### .#...#. ..###.. ..#..
    ..###.. .#####. .###..# ..###.. .###### ..#.#.. .#.#.#. .....
    ...#... ####### ..####. ..###.. .###### ...#... #..#..# ..#..
    """,
    """
    tokens  basket  squishy  reserve  draw    trade
    ..###.. ..###.. .#####.  #####    .....#. ....#..
    .#...#. .#...#. #.....#  #...#    ###.### ######.
    #..#..# .#...#. #.#.#.#  #...#    #.#..#. ....#..
    #..#..# ####### #.....#  #...#    #.##... .......
    #..#..# #.#.#.# #.###.#  #.#.#    #..#... ..#....
    .#...#. .#.#.#. #.....#  ##.##    #..#... .######
    ..###.. .#####. .#####.  #...#    ####... ..#....
    """,
)


def _read(sheet: str) -> dict[str, Glyph]:
    names, *rows = (line.split() for line in sheet.strip().splitlines())
    return {icon(name): glyph for name, glyph in zip(names, zip(*rows, strict=True), strict=True)}


def icon(name: str) -> str:
    """A seat may be called "blue" too, and that must stay a word."""
    return f":{name}:"


GLYPHS = {name: glyph for sheet in _SHEETS for name, glyph in _read(sheet).items()}
