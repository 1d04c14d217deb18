"""The reader in a process of its own."""

import sys
from contextlib import closing
from random import Random

import cv2
import pytest

from device.drivers.encodings import Jpeg
from device.ports import EncodedFrame, Frame
from device.simulator.drawing import draw_tray
from device.simulator.film import drawn_roll
from device.vision.apart import ReaderApart, ReaderFailed
from device.vision.watcher import Watcher

pytestmark = pytest.mark.skipif(sys.platform != "linux", reason="only a Pi's reader runs apart")

RED = drawn_roll(Random(0), ["red"])


def frame(dice, at):
    return EncodedFrame(Jpeg(cv2.imencode(".jpg", draw_tray(dice))[1].tobytes()), at, fresh=True)


def calibrate_and_read(reader):
    answers = [reader.see(frame([], 0)), reader.learn_tray(), sight := reader.see(frame(RED, 1))]
    answers.append(reader.learn_set([die.id for die in (*sight.dice, *sight.unsure)], "", ()))
    return *answers, reader.see(frame(RED, 2)), reader.calibration


def test_a_table_that_stays_as_it_is_is_told_again_with_each_frames_time():
    jpeg = frame(RED, 0).encoded
    frames = [EncodedFrame(jpeg, number / 15) for number in range(8)]
    with closing(ReaderApart()) as reader:
        sights = list(map(reader.see, frames))
    assert sights == list(map(Watcher(None).see, frames))
    assert len(sights[-1].dice) == 5


def test_it_answers_as_a_watcher_does_and_goes_on_after_an_error_or_a_kill():
    with closing(ReaderApart()) as reader:
        assert calibrate_and_read(reader) == calibrate_and_read(Watcher(None))
        learned = reader.calibration
        with pytest.raises(RuntimeError, match="Traceback"):
            reader.see(Frame(None, 3))
        assert len(reader.see(frame(RED, 4)).dice) == 5
        reader._process.kill()
        with pytest.raises(ReaderFailed):
            reader.see(frame(RED, 5))
        blue = drawn_roll(Random(0), ["blue"])
        assert {die.doubt for die in reader.see(frame(blue, 6)).unsure} == {
            "colour"
        }  # it is calibrated still
        assert reader.calibration is learned  # the worker stores any that is another object
        reader.calibration = None
        assert len(reader.see(frame(blue, 7)).dice) == 5
