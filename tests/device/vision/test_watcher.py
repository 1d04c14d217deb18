import cv2
import numpy as np
import pytest

from device.simulator.drawing import DrawnDie, draw_tray
from device.vision.following import scene
from device.vision.reader import read_picture
from device.vision.reading import looks
from game.value import replace
from tests.device.vision.trays import FPS, Camera, at, calibrated, grainy, lit, row, shifted, told

RED, BLUE = row("red"), row("blue", (6, 6, 2, 1, 4), y=600)


@pytest.fixture(params=["calibrated", "uncalibrated"])
def camera(request):
    camera = Camera(calibrated() if request.param == "calibrated" else None)
    assert told(camera.show(RED + BLUE).dice) == told(RED + BLUE)
    return camera


def identities(sight):
    return {(die.id, die.since, die.face, die.colour) for die in sight.dice}


def test_dice_count_within_300_ms_of_resting_and_date_from_their_first_frame(camera):
    green, landed = row("green", y=450), camera.now + 1 / FPS
    assert at(camera.show(RED + BLUE + green, frames=1).dice, green[0]) is None
    sight = camera.show(RED + BLUE + green, frames=3)
    assert sight.at - landed <= 0.3
    assert {at(sight.dice, die).since for die in green} == {landed}


@pytest.mark.parametrize(("speed", "blur"), [(30, 6), (30, 0), (4, 0)])
def test_a_rolling_or_sliding_die_is_never_reported(camera, speed, blur):
    for step in range(16):
        sight = camera.show([*RED, *BLUE, DrawnDie("green", 4, 200 + speed * step, 450, 0, blur)], frames=1)
        assert told(sight.dice + sight.unsure) == told(RED + BLUE)


def test_a_die_that_is_taken_is_gone_from_the_very_next_frame(camera):
    assert told(camera.show(RED[1:] + BLUE, frames=1).dice) == told(RED[1:] + BLUE)


def test_dice_rest_while_a_hand_moves_elsewhere(camera):
    green = row("green", y=450)
    for step in range(4):
        sight = camera.show(RED + BLUE + green, [(1050, 200 + 40 * step)], frames=1)
    assert told(sight.dice) == told(RED + BLUE + green)


@pytest.mark.parametrize("speed", [23, 70])
def test_dice_keep_their_identity_under_a_passing_hand(camera, speed):
    before = camera.sights[-1]
    during = [camera.show(RED + BLUE, [(x, 320)], frames=1) for x in range(150, 950, speed)]
    assert min(len(sight.dice) for sight in during) < 10
    assert all(identities(sight) <= identities(before) for sight in during)
    assert camera.show(RED + BLUE).dice == before.dice


def test_dice_come_back_from_under_a_hand_that_stayed(camera):
    before = camera.sights[-1]
    assert at(camera.show(RED + BLUE, [(520, 300)], frames=90).dice, RED[2]) is None
    assert camera.show(RED + BLUE).dice == before.dice


@pytest.mark.parametrize("change", [{"face": 3}, {"y": 330}, {"angle": 75}, {"colour": "purple"}])
def test_a_moved_or_changed_die_is_new_and_the_others_are_not(camera, change):
    before, die = camera.sights[-1], replace(RED[1], **change)
    after = camera.show([RED[0], die, *RED[2:], *BLUE])
    assert identities(before) - identities(after) == identities(
        replace(before, dice=(at(before.dice, RED[1]),))
    )
    assert told([at(after.dice, die)]) == told([die])
    assert at(after.dice, die).since > before.at


@pytest.mark.parametrize(
    "between",
    [[], [replace(RED[4], blur=6)], [replace(RED[4], angle=50)]],
    ids=["empty", "blurred", "turned"],
)
def test_a_die_rerolled_to_the_same_face_and_place_is_new(camera, between):
    old = at(camera.sights[-1].dice, RED[4])
    camera.show(RED[:4] + between + BLUE, frames=1)
    assert at(camera.show(RED + BLUE).dice, RED[4]).id != old.id


def test_a_whole_table_rerolled_to_the_same_faces_and_places_is_new(camera):
    old = {die.id for die in camera.sights[-1].dice}
    camera.show([], frames=2)
    new = {die.id for die in camera.show(RED + BLUE).dice}
    assert (len(new), new & old) == (10, set())


def test_a_lone_die_thrown_to_the_same_face_is_new_though_the_light_jumps():
    camera, six = Camera(), row("white", [6])[0]
    [old] = camera.show([six]).dice
    camera.show([], frames=7)
    [new] = camera.film(lit(draw_tray([replace(six, x=six.x + 90)]), 0.8), frames=8).dice
    assert new.id != old.id


def test_a_row_pushed_along_is_moved_and_not_nudged(camera):
    before, pushed = camera.sights[-1], [replace(die, y=die.y + 40) for die in RED]
    after = camera.show(pushed + BLUE)
    assert {colour for *_, colour in identities(before) & identities(after)} == {"blue"}


@pytest.mark.parametrize(
    "path",
    [
        [(5, 3, 0)],
        [(45, -30, 0)],
        [(12, 8, 2)],
        [(0, 0, -3)],
        [(11, 0, 0)],
        [(3 * n, n, 0.1 * n) for n in range(1, 12)],
    ],
)
def test_a_nudged_tray_keeps_identities_and_follows_the_dice(camera, path):
    before, pixels = camera.sights[-1], draw_tray(RED + BLUE)
    for place in path:
        camera.film(shifted(pixels, *place), frames=1)
    after = camera.film(shifted(pixels, *path[-1]))
    assert identities(after) == identities(before)
    assert all(at(after.dice, die) for die in read_picture(shifted(pixels, *path[-1])).dice)


def test_a_lone_die_is_nudged_with_its_tray():
    camera = Camera(calibrated())
    before = camera.show(RED[:1])
    assert identities(camera.film(shifted(draw_tray(RED[:1]), 20, 15))) == identities(before) != set()


def test_dusk_and_then_a_lamp_change_nothing(camera):
    start, pixels = len(camera.sights) - 1, draw_tray(RED + BLUE)
    for gain in np.linspace(1, 0.4, 20):
        camera.film(lit(pixels, gain), frames=1)
    camera.film(lit(pixels, 0.85, 1, 1.15))
    assert {sight.dice for sight in camera.sights[start:]} == {camera.sights[start].dice}


def test_dice_are_the_same_after_a_blackout(camera):
    before = camera.sights[-1]
    dark = camera.film(np.zeros((960, 1280, 3), np.uint8))
    assert (dark.dice, dark.trouble) == ((), "Too dark: add light")
    assert camera.show(RED + BLUE).dice == before.dice


def test_sensor_noise_changes_nothing_and_wakes_no_network(camera, monkeypatch):
    before, frames = camera.sights[-1], [grainy(draw_tray(RED + BLUE), 3, seed) for seed in range(3)]
    camera.film(frames[0])
    monkeypatch.delattr(scene, "classify")
    assert {camera.film(frame, frames=1).dice for frame in frames * 3} == {before.dice}


def test_unmoved_dice_keep_their_identity_across_a_pause(camera):
    before = camera.sights[-1]
    camera.now += 600
    after = camera.film(lit(draw_tray(RED + row("blue", y=750)), 0.8))
    assert {colour for *_, colour in identities(before) & identities(after)} == {"red"}
    assert len(after.dice) == 10


@pytest.mark.parametrize("scale", [1, 0.5, 2.4])
def test_a_fresh_photo_is_read_as_a_still_picture_is_and_every_die_is_new(camera, scale):
    old, photo = camera.sights[-1], cv2.resize(draw_tray(RED + BLUE), None, fx=scale, fy=scale)
    first, last = camera.film(photo, frames=1, fresh=True), camera.film(photo, frames=60)
    assert told(first.dice) == told(RED + BLUE)
    assert last.dice == first.dice
    assert not {die.id for die in old.dice} & {die.id for die in first.dice}


def test_a_finger_left_on_a_die_makes_it_unsure_until_it_is_lifted(camera):
    before, pixels = camera.sights[-1], draw_tray(RED + BLUE)
    cv2.line(pixels, (int(RED[4].x) + 6, 326), (800, 480), (130, 160, 215), 46, cv2.LINE_AA)
    assert [(die.id, die.doubt) for die in camera.film(pixels).unsure] == [
        (at(before.dice, RED[4]).id, "covered")
    ]
    assert camera.show(RED + BLUE).dice == before.dice


def test_a_camera_of_another_shape_asks_for_calibration():
    assert Camera(calibrated()).film(draw_tray(RED)[:720]).trouble == "Camera changed: calibrate"


@pytest.mark.parametrize("was_hidden", [False, True])
def test_a_die_that_tumbles_over_the_place_of_an_old_one_is_not_taken_for_it(camera, was_hidden):
    old = RED[0]
    camera.show(RED + BLUE, [(old.x, old.y)] if was_hidden else [], frames=1)
    landed = replace(old, face=3, angle=60)
    passing = DrawnDie("blue", old.face, old.x + 5, old.y, 110, blur=5)
    sight = camera.show([landed, passing, *RED[1:], *BLUE], frames=1)
    assert at(sight.dice, old) is None


def test_a_die_that_tumbles_past_a_hidden_one_does_not_wake_the_careful_network(camera, monkeypatch):
    x, y = RED[3].x, RED[3].y
    camera.show(RED + BLUE, [(x, y)], frames=2)
    asked, run = [], looks.run
    monkeypatch.setattr(looks, "run", lambda name, *inputs: asked.append(name) or run(name, *inputs))
    camera.show([*RED, *BLUE, DrawnDie("blue", 2, x + 20, y, 50, blur=5)], frames=1)
    assert set(asked) == {"quick_classifier"}
    assert told(camera.show(RED + BLUE).dice) == told(RED + BLUE)
