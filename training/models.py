"""The layers of the two networks, and their loss functions."""

import torch
from torch import Tensor, nn
from torch.nn import functional

from device.vision.picture.arrays import Floats
from device.vision.reading.networks import (
    FACE,
    HEAT,
    LEAN,
    LIGHT_PIPS,
    POSE,
    STATE,
    STATES,
    STRETCH,
    WASH,
    in_blocks,
)
from training.classifier_lessons import ClassifierBatch
from training.finder_lessons import FinderBatch
from training.optimiser import half_precision
from training.scenes import EITHER

UNREADABLE_LOSS = 1.3  # of the face: the right one is given little more than a quarter
_POSE_WEIGHTS = torch.tensor((3, 3, 2, 0.4, 0.4))


def _layers(before: int, *steps: tuple[int, int, int]) -> list[nn.Module]:
    """Convolutions, each given as width, kernel and stride. OpenCV 5 is twice as fast at widths of 16n."""
    layers: list[nn.Module] = []
    for width, kernel, stride in steps:
        layers += [
            nn.Conv2d(before, width, kernel, stride, (kernel - 1) // 2, bias=False),
            nn.BatchNorm2d(width),
            nn.ReLU(True),
        ]
        before = width
    return layers


def new_finder() -> nn.Module:
    body = _layers(12, (16, 2, 1), (32, 3, 2), (32, 3, 1), (16, 3, 1), (32, 3, 1))
    return nn.Sequential(*body, nn.Conv2d(32, HEAT + 1, 1))


class Classifier(nn.Module):  # type: ignore[misc]  # torch is not installed for linting
    """Its steps must leave a square `cells` wide."""

    def __init__(self, cells: int, hidden: int, *steps: tuple[int, int, int]) -> None:
        super().__init__()
        self.features = nn.Sequential(
            *_layers(12, *steps),
            nn.Flatten(),
            nn.Linear(steps[-1][0] * cells**2, hidden, bias=False),
            nn.BatchNorm1d(hidden),
            nn.ReLU(True),
        )
        self.measures = nn.Linear(hidden, STATE.start)
        # The slant reaches only the state. Lean and stretch must come from the picture alone,
        # since calibration finds the viewpoint by them.
        self.state = nn.Sequential(
            nn.Linear(hidden + 3, hidden), nn.ReLU(True), nn.Linear(hidden, len(STATES))
        )

    def forward(self, pictures: Tensor, slants: Tensor) -> Tensor:
        features = self.features(pictures)
        return torch.cat((self.measures(features), self.state(torch.cat((features, slants), 1))), 1)


def new_classifiers() -> nn.ModuleDict:
    quick = (16, 2, 1), (32, 3, 2), (32, 3, 1), (48, 3, 2), (48, 3, 1)
    careful = (32, 2, 1), (64, 3, 2), (64, 3, 1), (64, 3, 1), (96, 3, 2), (96, 3, 1), (96, 3, 1), (128, 3, 2)
    return nn.ModuleDict({"quick": Classifier(5, 64, *quick), "careful": Classifier(3, 192, *careful)})


def answer(model: nn.Module, pictures: Floats, *more: Floats) -> Tensor:
    blocks = torch.from_numpy(in_blocks(pictures)).contiguous(memory_format=torch.channels_last)
    with half_precision():
        return model(blocks, *map(torch.from_numpy, more)).float()


def _miss(said: Tensor, truth: Tensor) -> Tensor:
    return functional.smooth_l1_loss(said, truth, reduction="none", beta=0.03)


def finder_loss(model: nn.Module, batch: FinderBatch) -> Tensor:
    said = answer(model, batch.pictures)
    pose, heat, taught = map(torch.from_numpy, batch[1:])
    surprise = functional.binary_cross_entropy_with_logits(said[:, HEAT], heat, reduction="none")
    misplaced = (_miss(said[:, POSE], pose) * _POSE_WEIGHTS[:, None, None]).sum(1)
    return (surprise * taught + misplaced * heat).sum() / (heat.sum() + 1)


def _classifier_losses(said: Tensor, batch: ClassifierBatch, finishing: bool) -> tuple[Tensor, Tensor]:
    """For each close-up: how wrong its state and face are, and how wrong all that is measured is."""
    _, _, pose, stretch, lean, wash, light_pips, state, face = map(torch.from_numpy, batch)
    wrong_state = functional.cross_entropy(said[:, STATE], state, ignore_index=EITHER, reduction="none")
    wrong_face = functional.cross_entropy(said[:, FACE], face, ignore_index=EITHER, reduction="none")
    wrong_pose = (_miss(said[:, POSE], pose) * _POSE_WEIGHTS).sum(1)
    if finishing:
        # A die whose face cannot be made out would teach that any blur may be a die.
        wrong_state = torch.where(wrong_face > UNREADABLE_LOSS, 0.3 * wrong_state, wrong_state)
    wrong_look = (
        (10 if finishing else 4) * _miss(said[:, STRETCH], stretch).sum(1)
        + (2.4 if finishing else 1.3) * _miss(said[:, LEAN], lean).sum(1)
        + 2 * _miss(said[:, WASH], wash).sum(1)
        + 0.2 * functional.binary_cross_entropy_with_logits(said[:, LIGHT_PIPS], light_pips, reduction="none")
    )
    has_pose = (state != STATES.index("nothing")) & (state != STATES.index("beneath"))
    measures = torch.where(has_pose, wrong_pose, 0) + torch.where(face != EITHER, wrong_look, 0)
    return 1.6 * wrong_state + 2 * wrong_face, 0.7 * measures


def classifiers_loss(
    model: nn.ModuleDict, batch: ClassifierBatch, finishing: bool
) -> tuple[Tensor, list[float]]:
    """The loss of both classifiers, and how wrong the careful one was about each close-up."""
    quick, careful = (
        _classifier_losses(answer(model[name], batch.pictures, batch.slants), batch, finishing)
        for name in ("quick", "careful")
    )
    loss = 0.35 * (quick[0] + quick[1]) + 0.65 * (careful[0] + careful[1])
    return loss.mean(), careful[0].tolist()
