"""Things with a spot on them that are no 1."""

import cv2
import pytest

from device.simulator.drawing import draw_tray
from device.vision.reader import read_picture
from tests.device.vision.trays import grainy


def keyboard(pixels):
    cv2.rectangle(pixels, (280, 280), (920, 480), (18, 18, 18), -1)
    for index, letter in enumerate("QWERTYUIOPASDFGHJKL;ZXCVBNM,.o"):
        x, y = 292 + 62 * (index % 10), 290 + 62 * (index // 10)
        cv2.rectangle(pixels, (x, y), (x + 54, y + 54), (52, 50, 50), -1)
        cv2.putText(pixels, letter, (x + 20, y + 33), 0, 0.55, (230, 230, 230), 2, cv2.LINE_AA)


def draughts(pixels):
    for index in range(36):
        x, y = 300 + 70 * (index % 6), 250 + 70 * (index // 6)
        dark = (index + index // 6) % 2
        cv2.rectangle(pixels, (x, y), (x + 70, y + 70), (40, 60, 90) if dark else (170, 205, 225), -1)
        if dark and index % 5:
            piece = (215, 225, 230) if index < 18 else (30, 30, 160)
            cv2.circle(pixels, (x + 35, y + 35), 26, piece, -1, cv2.LINE_AA)
            cv2.circle(pixels, (x + 35, y + 35), 9, [level * 0.6 for level in piece], 2, cv2.LINE_AA)


def usb_sticks(pixels):
    for y, body, hole in ((250, (200, 90, 30), (235, 235, 235)), (550, (230, 230, 230), (30, 30, 30))):
        cv2.rectangle(pixels, (400, y), (560, y + 56), body, -1)
        cv2.rectangle(pixels, (560, y + 8), (605, y + 48), (170, 170, 170), -1)
        cv2.circle(pixels, (428, y + 28), 6, hole, -1, cv2.LINE_AA)


def lone_spots(pixels):
    for index in range(5):
        cv2.circle(pixels, (300 + 150 * index, 400), 4 + 2 * index, (240, 240, 240), -1, cv2.LINE_AA)


@pytest.mark.parametrize("draw", [keyboard, draughts, usb_sticks, lone_spots])
def test_a_spot_with_no_dies_body_round_it_is_no_die(draw):
    draw(pixels := draw_tray([]))
    assert read_picture(grainy(cv2.GaussianBlur(pixels, (0, 0), 1), 2, seed=0)).dice == ()
