"""The dice reader with a Pi's own wheels, on an emulated Cortex-A72, against this computer's answers."""

import json
import math
import os
import sys
from pathlib import Path

import msgspec
import pytest

from tests.rigs.labelled import calibration_in
from tests.vm.image import PROJECT, arm_root, run

TRAYS = Path(os.environ.get("TRAYS", PROJECT / "tests/device/vision/rendered")).absolute()
READ = "import platform; from device.cli.main import main; assert platform.machine() == {!r}; main()"
RIGS = sorted(labels.parent for labels in TRAYS.rglob("labels.jsonl"))


def read(python, processor, arguments, **environment):
    command = (*python, "-B", "-c", READ.format(processor), "read", "--json", *arguments)
    said = run(*command, cwd=PROJECT, env=os.environ | environment | {"OPENCV_FOR_THREADS_NUM": "1"})
    return [json.loads(line) for line in said.splitlines()]


def apart(one, other):
    return math.dist((one["x"], one["y"]), (other["x"], other["y"]))


@pytest.mark.parametrize("rig", RIGS, ids=lambda rig: rig.name)
def test_read_gives_the_same_dice_on_arm(rig, tmp_path):
    """Rounding differs, so a die may be given another look, which moves its middle a little."""
    root, pictures = arm_root(), sorted(rig.glob("roll-*.jpg"))
    (calibration := tmp_path / "calibration.json").write_bytes(msgspec.json.encode(calibration_in(rig)))
    arguments = ("--calibration", calibration, *pictures)
    emulated = ("qemu-aarch64-static", "-cpu", "cortex-a72", "-L", root, root / "usr/bin/python3.11")
    there = read(emulated, "aarch64", arguments, PYTHONHOME=root / "usr", PYTHONPATH=root / "wheels")
    here = read([sys.executable], "x86_64", arguments)
    assert len(there) == len(here) == len(pictures) > 0
    shifts = []
    for ours, theirs in zip(here, there, strict=True):
        assert len(ours["dice"]) == len(theirs["dice"]) > 0, ours["file"]
        for die in ours["dice"]:
            twin = min(theirs["dice"], key=lambda other: apart(die, other))
            assert (twin["face"], twin["colour"]) == (die["face"], die["colour"]), ours["file"]
            shifts.append(apart(die, twin) / die["size"])
    print(f"{len(shifts)} dice match in {len(pictures)} pictures, to {max(shifts):.3f} of a die's side")
    assert max(shifts) < 0.15
