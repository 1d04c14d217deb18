"""Muon for the hidden layers, which small networks learn far faster by, and AdamW for the rest."""

import torch
from torch import Tensor, nn


def half_precision() -> torch.autocast:
    """A third quicker where the processor has bfloat16."""
    return torch.autocast("cpu", torch.bfloat16, enabled=torch.cpu._is_avx512_bf16_supported())


def _orthogonal(matrix: Tensor) -> Tensor:
    """About the nearest matrix whose singular values are all 1, by a Newton-Schulz iteration."""
    matrix = matrix / (matrix.norm() + 1e-7)
    with half_precision():
        for _ in range(5):
            square = matrix @ matrix.T
            factor = torch.addmm(square, square, square, beta=-4.775, alpha=2.0315)
            matrix = torch.addmm(matrix, factor, matrix, beta=3.4445)
    return matrix.float()


class Muon(torch.optim.Optimizer):  # type: ignore[misc]  # torch is not installed for linting
    """Momentum with orthogonal steps (Jordan and others, 2024). PyTorch's own takes no convolutions."""

    @torch.no_grad()  # type: ignore[untyped-decorator]
    def step(self, closure: None = None) -> None:
        for group in self.param_groups:
            for weights in group["params"]:
                slope = weights.grad.flatten(1)
                momentum = self.state[weights].setdefault("momentum", torch.zeros_like(slope))
                momentum.lerp_(slope, 0.08)
                weights.mul_(1 - group["lr"] * group["weight_decay"])
                weights.sub_(_orthogonal(slope.lerp(momentum, 0.92)).view_as(weights), alpha=group["lr"])


def optimisers(model: nn.Module) -> list[torch.optim.Optimizer]:
    layers = [layer for layer in model.modules() if isinstance(layer, nn.Conv2d | nn.Linear)]
    hidden = [layer.weight for layer in layers if layer.bias is None]  # only output layers have a bias
    rest = [weights for weights in model.parameters() if all(weights is not other for other in hidden)]
    return [Muon(hidden, {"lr": 0.012, "weight_decay": 0.03}), torch.optim.AdamW(rest, 0.004, weight_decay=0)]
