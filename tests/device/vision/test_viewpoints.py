"""A camera that is propped, and not hung straight overhead."""

import json
import math
from functools import cache

import cv2
import pytest
from typer.testing import CliRunner

from device.cli.main import app
from device.vision.calibration import load_calibration, save_calibration
from device.vision.folders import calibrate_from
from device.vision.learning.steps import NUMERALS, RAISE_THE_CAMERA
from device.vision.pictures import load_picture
from device.vision.reader import read_picture
from game.refusal import Refusal
from tests.device.vision.tables import Cube, Table, roll
from tests.device.vision.trays import RENDERED, Camera, told
from tests.rigs.labelled import labels_in, mark

LID = RENDERED.with_name("rendered-lid")  # a path-traced table, from a laptop's lid 56 degrees from overhead
SETUP = roll("red", -4 + 1j, seed=1), roll("white", 4 - 1j, seed=2)
THROW = roll("red", 4 + 2j, seed=3) + roll("white", -3 - 2j, seed=4)


@cache
def learned(*view):
    return Table(*view).calibrated(*SETUP).watcher.calibration


def saved(table, folder, **rolls):
    for name, dice in ({"empty": []} | rolls).items():
        cv2.imwrite(str(folder / f"{name}.png"), table.draw(dice))
    return folder


@pytest.mark.parametrize(
    ("slant", "heading", "aspect"),
    [(25, 0, 1), (45, 0, 1), (60, 0, 1), (50, 180, 1), (45, -90, 1), (55, 40, 1), (0, 0, 1.4)],
)
def test_the_viewpoint_is_learned_from_the_dice_and_their_tops_are_read(slant, heading, aspect):
    calibration = learned(slant, heading, aspect)
    view = calibration.viewpoint
    assert (view.slant, view.aspect) == (pytest.approx(slant, abs=6), pytest.approx(aspect, rel=0.1))
    assert not slant or abs(math.remainder(view.heading - heading, 360)) < 10
    table = Table(slant, heading, aspect)
    sight = read_picture(table.draw(THROW), calibration)
    assert (told(sight.dice), sight.unsure) == (told(THROW), ())
    assert all(table.seen(sight.dice, die).face == die.face for die in THROW)


def test_squeezed_pixels_under_a_slanted_camera_are_read():
    """A squeeze along the slant looks much like more slant, and either reads the dice."""
    assert told(read_picture(Table(45, 0, 0.72).draw(THROW), learned(45, 0, 0.72)).dice) == told(THROW)


def test_an_overhead_camera_needs_no_viewpoint():
    assert learned(0).viewpoint is None


def test_a_path_traced_table_is_read_from_a_laptops_lid(tmp_path):
    calibration = calibrate_from(LID / "setup")[0]
    assert calibration.viewpoint.slant == pytest.approx(56, abs=3)
    save_calibration(calibration, tmp_path / "calibration.json")
    assert load_calibration(tmp_path / "calibration.json") == calibration
    for label in labels_in(LID):
        pixels = load_picture(LID / label.file)
        sure = read_picture(pixels, calibration).dice
        label.dice = [die for die in label.dice if die.colour in ("red", "white")]
        assert mark(label, sure, calibrated=True)["exact"]


def test_a_square_on_the_table_is_told_as_a_square():
    table, corners = Table(55), [-3 - 3j, 3 - 3j, 3 + 3j, -3 + 3j]
    dice = [Cube("red", 2 + n, corner, 20 * n) for n, corner in enumerate(corners)]
    sight = read_picture(table.draw(dice), learned(55, 0, 1))
    seen = [table.seen(sight.dice, die) for die in dice]
    points, width = [complex(*die.on_table[:2]) for die in seen], seen[0].on_table[2]
    assert [abs(points[n] - points[n - 1]) / width for n in range(4)] == pytest.approx([6] * 4, rel=0.08)
    assert seen[0].size < 0.9 * seen[3].size
    assert (seen[0].squash, seen[0].squash_degrees) == (
        pytest.approx(0.55, abs=0.08),
        pytest.approx(0, abs=10),
    )


@pytest.mark.parametrize("slant", [68, 74, 80])
def test_a_camera_that_is_too_low_is_refused(slant, tmp_path):
    table, camera = Table(slant), Camera()
    assert table.learn(camera, SETUP[0]).advice == (RAISE_THE_CAMERA,)
    assert camera.watcher.calibration is None
    with pytest.raises(Refusal, match="raise the camera"):
        calibrate_from(saved(table, tmp_path, red=SETUP[0], white=SETUP[1]))


@pytest.mark.parametrize("seed", [0, 2, 6, 7])
@pytest.mark.parametrize("slant", [80, 84])
def test_the_sides_that_a_level_camera_sees_are_not_learned_as_tops(slant, seed):
    dice = roll(("red", "white")[seed % 2], (-3, 3)[seed % 2], seed)
    assert Table(slant).calibration([dice]) is None


@pytest.mark.parametrize("slant", [45, 56, 66, 74, 80])
@pytest.mark.parametrize("dice", [THROW, THROW[:2], [Cube("white", 3, 0j, 8)]], ids=["ten", "two", "one"])
def test_without_calibration_a_side_is_never_a_sure_die(slant, dice):
    table = Table(slant)
    pixels = table.draw(dice)
    camera = Camera()
    camera.film(pixels)
    for sight in (read_picture(pixels), *camera.sights):
        tops = [table.seen(sight.dice, die) for die in dice]
        assert len(sight.dice) == sum(
            bool(top) and top.face == die.face for top, die in zip(tops, dice, strict=True)
        )


def test_without_calibration_enough_dice_show_the_viewpoint():
    pixels = Table(52).draw(THROW)
    assert told(read_picture(pixels).dice) == told(Camera().film(pixels).dice) == told(THROW)


def test_dice_keep_their_ids_while_the_viewpoint_is_learned():
    table, camera = Table(50), Camera()
    before = camera.film(table.draw(SETUP[0]))
    assert camera.watcher.learn_set([die.id for die in before.dice]).colour == "red"
    assert {die.id for die in camera.film(table.draw(SETUP[0])).dice} == {die.id for die in before.dice}


@pytest.mark.parametrize("slant", [35, 55])
@pytest.mark.parametrize(
    "odd",
    [
        [Cube("red", 2, 0j, 10), Cube("red", 5, 0.15 + 0.1j, 35, storey=1)],
        [Cube("red", 2, 0j, 10), Cube("white", 5, -0.2 - 0.3j, 50, storey=1)],
        [Cube("red", 4, 0j, 70, tipped=42)],
    ],
    ids=["stacked", "hiding a top", "cocked"],
)
def test_dice_that_do_not_lie_flat_on_the_table_are_unsure(slant, odd):
    others = roll("white", -6 + 0j)
    sight = read_picture(Table(slant).draw(others + odd), learned(slant, 0, 1))
    assert told(sight.dice) == told(others)


@pytest.mark.parametrize("slant", [0, 45])
def test_numerals_are_named_and_never_taken_for_an_emblem(slant, tmp_path):
    table, dice = Table(slant), [die._replace(face=n % 6 + 1, numerals=True) for n, die in enumerate(THROW)]
    sight = read_picture(table.draw(dice), emblem=6)
    assert sight.dice == ()
    assert sum(die.doubt == "numeral" for die in sight.unsure) >= 8
    assert table.learn(Camera(), dice[:5]).advice == (NUMERALS,)
    said = CliRunner().invoke(app, ["read", str(saved(table, tmp_path, roll=dice) / "roll.png")]).stdout
    assert "needs dice with pips" in said
    assert "emblem" not in said


def test_the_commands_tell_the_slant_and_the_pictures_own_pixels(tmp_path):
    table, out = Table(48), str(tmp_path / "calibration.json")
    folder = saved(table, tmp_path, red=SETUP[0], white=SETUP[1])
    assert (
        "degrees from overhead"
        in CliRunner().invoke(app, ["calibrate", "--from", str(folder), "--out", out]).stdout
    )
    said = CliRunner().invoke(app, ["read", str(folder / "red.png"), "--calibration", out, "--json"]).stdout
    places = [complex(die["x"], die["y"]) for die in json.loads(said)["dice"]]
    assert all(min(abs(place - table.pixel(die)) for place in places) < 6 for die in SETUP[0])


@pytest.mark.parametrize("name", ["calibration.json", "calibration-2.json"])
def test_a_calibration_of_an_earlier_version_opens_as_an_overhead_one(name):
    stored, calibration = json.loads((RENDERED / name).read_text()), load_calibration(RENDERED / name)
    assert (stored["version"] < calibration.version, calibration.viewpoint) == (True, None)
    assert [(dice.name, dice.size) for dice in calibration.sets] == [
        (s["name"], s["size"]) for s in stored["sets"]
    ]
    for label in labels_in(RENDERED):
        assert mark(label, read_picture(load_picture(RENDERED / label.file), calibration).dice, True)["exact"]


@pytest.mark.parametrize("face", [2, 4, 6])
@pytest.mark.parametrize("aside", [0, 0.5])
def test_a_die_whose_top_is_hidden_by_another_is_not_sure(face, aside):
    table = Table(55)
    behind = Cube("white", face, 0j)
    in_front = [Cube("red", 3, aside + 1.2j, storey=storey) for storey in (0, 1)]
    calibration = table.calibration(SETUP)
    assert table.seen(read_picture(table.draw([behind]), calibration).dice, behind).face == face
    sure = read_picture(table.draw([behind, *in_front]), calibration).dice
    assert [die for die in sure if die.colour == "white"] == []


def _across_the_table(colour):
    return [Cube(colour, face, complex(3 * face - 10.5, 3 * (face % 3 - 1))) for face in range(1, 7)]


@pytest.mark.parametrize("slant", [38, 52])
@pytest.mark.parametrize("colour", ["red", "white"])
def test_the_side_of_a_neat_stack_is_no_die_though_the_next_in_a_row_is(slant, colour):
    table, dice = Table(slant), _across_the_table(colour)
    calibration = table.calibration(SETUP)

    def faces_seen(cubes):
        sure = read_picture(table.draw([*dice, *cubes]), calibration).dice
        return len(sure), [seen.face for cube in cubes if (seen := table.seen(sure, cube))]

    count, tops = faces_seen([die._replace(storey=1) for die in dice])
    assert count == len(tops)
    assert faces_seen([die._replace(place=die.place + 1.02j) for die in dice]) == (12, [1, 2, 3, 4, 5, 6])
