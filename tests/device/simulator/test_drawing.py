import numpy as np

from device.simulator.drawing import COLOURS, HEIGHT, WIDTH, DrawnDie, draw_tray


def test_a_die_is_drawn_in_its_colour_and_leaves_no_trace_in_the_next_frame():
    empty = draw_tray([])
    frame = draw_tray([DrawnDie("blue", 2, 300, 200)])
    assert frame.shape == (HEIGHT, WIDTH, 3)
    assert tuple(frame[200, 300][::-1]) == COLOURS["blue"]
    assert np.array_equal(draw_tray([]), empty)


def test_dice_and_hands_may_cross_the_edge_or_lie_far_outside():
    assert not np.array_equal(draw_tray([DrawnDie("red", 1, -5, HEIGHT + 5)], [(WIDTH, 0)]), draw_tray([]))
    assert np.array_equal(draw_tray([DrawnDie("red", 1, -500, 50)], [(50, 5000)]), draw_tray([]))
