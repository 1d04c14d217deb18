"""The pip count, on the layouts of Eastern dice."""

import cv2
import numpy as np
import pytest

from device.vision.picture.close_ups import CLOSE_UP_PX
from device.vision.reading.pips import count_pips


@pytest.mark.parametrize(
    ("rows", "radius", "face"),
    [((0,), 10, 1), ((-8, 8), 5, 2), ((-11, 0, 11), 4, 0)],
    ids=["a large 1", "an upright 2", "three in a column are half of a 6"],
)
def test_pips_in_one_column(rows, radius, face):
    close_up, middle = np.full((CLOSE_UP_PX, CLOSE_UP_PX, 3), 235, np.uint8), CLOSE_UP_PX // 2
    for row in rows:
        cv2.circle(close_up, (middle, middle + row), radius, (20, 20, 20), -1)
    assert count_pips(close_up) == face
