"""Draw scenes, train the networks on them, and write the weights: `python -m training`."""

import argparse
import cmath
import math
import pickle
import tempfile
import time
import warnings
from collections import Counter, deque
from collections.abc import Callable, Sequence
from dataclasses import dataclass, field
from pathlib import Path
from typing import NamedTuple, TypeVar

import cv2
import numpy as np
import torch
from torch import Tensor, nn

from device.vision.picture.close_ups import Linear, Pose
from device.vision.reading.finder import spots_in
from device.vision.reading.networks import (
    CLASSIFIER_PX,
    FINDER_DIE_PX,
    WEIGHTS,
    finder_input,
    in_blocks,
    slant_input,
)
from training import models, places
from training.classifier_lessons import classifier_batch
from training.finder_lessons import finder_batch, finders_picture, random_heading
from training.lenses import is_straightened, random_lens
from training.optimiser import optimisers
from training.paints import Chance
from training.places import Decoy, Die
from training.scenes import Scene, Setting, draw_scene
from training.surfaces import SIDE

FINDER_BATCH, FINDER_PACES = 24, {0.4: 1.0, 1.0: 0.0}
WARM_UP_STEPS = 50
SCENES_IN_A_FILE, CHECKPOINT_STEPS = 500, 1000
# A place is taught again if its loss was greater than this, until so many newer ones have been missed.
MISSED_DIE_LOSS, MISSED_DECOY_LOSS, MOST_MISSED = 1.0, 0.2, 6000

T = TypeVar("T")


Paces = dict[float, float]  # the share of the full learning rate, by the share of the steps that are done


class Term(NamedTuple):
    """The networks are taught in two terms, each of which adds scenes."""

    name: str
    scenes: int
    finder_steps: int
    steps: int  # of the classifiers
    paces: Paces
    finishing: bool  # lean and stretch count more, and unreadable dice less


TERMS = (
    Term("grounding", 30_000, finder_steps=20_000, steps=6_000, paces={0: 1}, finishing=False),
    Term("finishing", 21_000, finder_steps=12_000, steps=36_000, paces={0.1: 1, 1: 0}, finishing=True),
)
# How many scenes of each setting there are in every thirty.
SETTINGS: Counter[Setting] = Counter(
    {"tray": 4, "kitchen": 5, "snapshot": 7, "hoard": 6, "cloth": 2, "pile": 1, "cup": 4, "sixes": 1}
)
# What a batch for the classifiers holds. A die that is alone in its scene would otherwise seldom be drawn.
DICE, LONE_DICE, MISSED_DICE, STACKS, FEET_OF_STACKS = 88, 5, 8, 10, 5
FINDERS_MISTAKES, RANDOM_DECOYS, MISSED_DECOYS = 18, 14, 12


@dataclass
class Course:
    """All that decides what is taught next. A checkpoint keeps it, so that a resumed run goes on the same."""

    chance: Chance
    missed_dice: deque[Die] = field(default_factory=lambda: deque(maxlen=MOST_MISSED))
    missed_decoys: deque[Decoy] = field(default_factory=lambda: deque(maxlen=MOST_MISSED))

    def some(self, items: Sequence[T], count: int) -> list[T]:
        return [items[index] for index in self.chance.integers(len(items), size=count)] if items else []


def say(news: str) -> None:
    print(f"{time.process_time() / 60:5.1f} min  {news}", flush=True)


def keep(path: Path, value: object) -> None:
    """A run that is stopped meanwhile leaves the old file whole."""
    draft = path.with_suffix(".new")
    draft.write_bytes(pickle.dumps(value))
    draft.replace(path)


def draw_scenes(seed: int, all_numbers: range, checkpoints: Path) -> list[Scene]:
    settings = list(SETTINGS.elements())
    scenes: list[Scene] = []
    for start in all_numbers[::SCENES_IN_A_FILE]:
        numbers = range(start, min(all_numbers.stop, start + SCENES_IN_A_FILE))
        path = checkpoints / f"scenes-{seed}-{numbers.start}-{numbers.stop}.pickle"
        if not path.exists():
            chance = np.random.default_rng((seed, start))
            keep(path, [draw_scene(chance, settings[number % len(settings)]) for number in numbers])
        scenes += pickle.loads(path.read_bytes())
    say(f"{len(scenes)} scenes are drawn")
    return scenes


def fit(
    seed: int,
    model: nn.Module,
    steps: int,
    next_loss: Callable[[Course], Tensor],
    checkpoint: Path,
    paces: Paces,
) -> None:
    """Train the model, going on from the checkpoint if there is one."""
    model.to(memory_format=torch.channels_last).train()
    trainers = optimisers(model)

    def pace(step: int) -> float:
        return min(
            (step + 1) / WARM_UP_STEPS,
            float(np.interp(step / max(steps, 1), list(paces), list(paces.values()))),
        )

    schedules = [torch.optim.lr_scheduler.LambdaLR(trainer, pace) for trainer in trainers]
    parts, losses = (model, *trainers, *schedules), []
    done, course = 0, Course(np.random.default_rng(seed))
    if checkpoint.exists():
        done, course, states = pickle.loads(checkpoint.read_bytes())
        for part, state in zip(parts, states, strict=True):
            part.load_state_dict(state)
        say(f"going on from step {done} in {checkpoint}")
    for step in range(done + 1, steps + 1):
        model.zero_grad()
        loss = next_loss(course)
        loss.backward()
        for part in (*trainers, *schedules):
            part.step()
        losses.append(loss.item())
        if step % CHECKPOINT_STEPS == 0 or step == steps:
            keep(checkpoint, (step, course, [part.state_dict() for part in parts]))
            say(f"step {step} of {steps}: loss {np.mean(losses[-200:]):.3f}")
    model.eval()


def finders_mistakes(chance: Chance, finder: nn.Module, scenes: Sequence[Scene]) -> list[Decoy]:
    """The places with no die that the classifiers will be asked about."""
    decoys, middle = [], complex(SIDE / 2, SIDE / 2)
    for index, scene in enumerate(scenes):
        for zoom in (abs(chance.normal(0, 0.15)), chance.normal(0.1, 0.7)):
            straightened = is_straightened(chance, scene)
            lens = random_lens(chance, scene, straightened)
            # Few sizes of picture, since PyTorch prepares its convolutions anew for each.
            side = min(SIDE, 8 * math.ceil(SIDE * FINDER_DIE_PX / scene.size * math.exp(zoom) / 8))
            heading, scale = random_heading(chance, lens), SIDE / side
            to_scene = lens.to_scene.after(Linear(scale * heading))
            picture = finder_input(finders_picture(scene, middle, to_scene, side))
            with torch.no_grad():
                said = models.answer(finder, picture[None])[0].numpy()
            for _, (x, y, size, angle) in spots_in(said, 0.06)[:20]:
                place = middle + to_scene.of(complex(x, y) - (side - 1) / 2 * (1 + 1j))
                pose = Pose(place.real, place.imag, size * scale, angle + cmath.phase(heading))
                if places.holds_no_die(scene, pose, straightened):
                    decoys.append(Decoy(index, pose, straightened))
    return decoys


def export(model: nn.Module, path: Path, free_axes: dict[str, dict[int, str]]) -> None:
    """`free_axes` names the model's inputs, and for each the axes that may have any length."""
    examples = {
        "pictures": in_blocks(np.zeros((1, CLASSIFIER_PX, CLASSIFIER_PX, 3), np.float32)),
        "slants": slant_input([None]),
    }
    inputs = tuple(torch.from_numpy(examples[name]) for name in free_axes)
    # The newer exporter cannot write opset 13, which every OpenCV from 4.10 on can load.
    with warnings.catch_warnings(action="ignore", category=DeprecationWarning):
        torch.onnx.export(
            model,
            inputs,
            path,
            input_names=list(free_axes),
            dynamic_axes=free_axes,
            opset_version=13,
            dynamo=False,
        )
    say(f"wrote {path}: {path.stat().st_size} bytes")


def export_classifiers(classifiers: nn.ModuleDict, out: Path) -> None:
    for name in ("quick", "careful"):
        # OpenCV 4 cannot load the model if the slants have a free axis. It takes any number of them anyway.
        free_axes = {"pictures": {0: "count"}, "slants": {}}
        export(classifiers[name], out / f"{name}_classifier.onnx", free_axes)


def train_finder(seed: int, finder: nn.Module, scenes: Sequence[Scene], steps: int, checkpoint: Path) -> None:
    def next_loss(course: Course) -> Tensor:
        return models.finder_loss(finder, finder_batch(course.chance, scenes, FINDER_BATCH))

    fit(seed, finder, steps, next_loss, checkpoint, FINDER_PACES)


def train_classifiers(
    seed: int,
    classifiers: nn.ModuleDict,
    term: Term,
    scenes: Sequence[Scene],
    mistakes: list[Decoy],
    checkpoint: Path,
) -> None:
    dice, feet = places.visible_dice(scenes), places.feet_of_stacks(scenes)
    stacks = [die for die in dice if die.state == places.STACKED]
    lone = [die for die in dice if len(scenes[die.scene].labels) == 1]
    say(f"{term.name}: {len(dice)} dice, {len(stacks)} stacks and {len(mistakes)} of the finder's mistakes")

    def next_loss(course: Course) -> Tensor:
        fresh: list[Die | Decoy] = [
            *course.some(dice, DICE),
            *course.some(lone, LONE_DICE),
            *course.some(mistakes, FINDERS_MISTAKES),
        ]
        fresh += [places.random_decoy(course.chance, scenes) for _ in range(RANDOM_DECOYS)]
        chosen: list[Die | Decoy] = [
            *course.some(stacks, STACKS),
            *course.some(feet, FEET_OF_STACKS),
            *course.some(course.missed_dice or dice, MISSED_DICE),
            *course.some(course.missed_decoys or mistakes, MISSED_DECOYS),
        ]
        batch = classifier_batch(course.chance, scenes, fresh + chosen)
        loss, each_loss = models.classifiers_loss(classifiers, batch, term.finishing)
        for place, its_loss in zip(fresh, each_loss, strict=False):
            if isinstance(place, Die) and its_loss > MISSED_DIE_LOSS:
                course.missed_dice.append(place)
            elif isinstance(place, Decoy) and its_loss > MISSED_DECOY_LOSS:
                course.missed_decoys.append(place)
        return loss

    fit(seed, classifiers, term.steps, next_loss, checkpoint, term.paces)


def train(seed: int, effort: float, out: Path, checkpoints: Path) -> None:
    for folder in (out, checkpoints):
        folder.mkdir(parents=True, exist_ok=True)
    cv2.setNumThreads(1)
    torch.set_num_threads(1)
    torch.manual_seed(seed)

    finder, classifiers = models.new_finder(), models.new_classifiers()
    scenes: list[Scene] = []
    mistakes: list[Decoy] = []
    for number, term in enumerate(TERMS):
        term = term._replace(finder_steps=round(term.finder_steps * effort), steps=round(term.steps * effort))
        term_seed, first_new = seed + 3 * number, len(scenes)
        scenes += draw_scenes(seed, range(first_new, first_new + round(term.scenes * effort)), checkpoints)
        train_finder(
            term_seed + 1, finder, scenes, term.finder_steps, checkpoints / f"{term.name}-finder.pickle"
        )
        for mistake in finders_mistakes(np.random.default_rng(term_seed + 2), finder, scenes[first_new:]):
            mistakes.append(mistake._replace(scene=first_new + mistake.scene))
        checkpoint = checkpoints / f"{term.name}-classifiers.pickle"
        train_classifiers(term_seed + 3, classifiers, term, scenes, mistakes, checkpoint)
    export(finder, out / "finder.onnx", {"pictures": {0: "count", 2: "height", 3: "width"}})
    export_classifiers(classifiers, out)


def main() -> None:
    parser = argparse.ArgumentParser(prog="python -m training", description=__doc__)
    parser.add_argument("--seed", type=int, default=0)
    parser.add_argument("--out", type=Path, default=WEIGHTS, help="the folder for the .onnx files")
    parser.add_argument("--effort", type=float, default=1.0, help="the share of the full run, for a trial")
    parser.add_argument("--checkpoints", type=Path, help="a folder by which a stopped run can go on")
    options = parser.parse_args()
    with tempfile.TemporaryDirectory() as scratch:
        train(options.seed, options.effort, options.out, options.checkpoints or Path(scratch))


if __name__ == "__main__":
    main()
