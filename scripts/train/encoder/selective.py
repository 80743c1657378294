"""Selective back-propagation: most windows are already right, so most of the backward pass can be skipped.

A window is kept with a chance that grows with its error, and then counts for more in proportion, so the gradient is
unbiased. The others get no gradient, and the linear layers, where the time goes, leave their rows out.
"""

from typing import Any

import torch
from torch import Tensor, nn
from torch.nn import functional

ALWAYS_KEPT = 0.35  # a window whose probability is off by this much


def selective_loss(logits: Tensor, labels: Tensor, generator: torch.Generator) -> Tensor:
    """Its expected gradient is that of the mean cross-entropy."""
    chances = ((logits.detach().sigmoid() - labels).abs() / ALWAYS_KEPT).clamp(1e-6, 1)
    weights = torch.bernoulli(chances, generator=generator) / chances
    return functional.binary_cross_entropy_with_logits(logits, labels, weights)


class SelectiveLinear(nn.Linear):
    def forward(self, inputs: Tensor) -> Tensor:
        if not torch.is_grad_enabled():
            return super().forward(inputs)
        return _SkipIdleRows.apply(inputs, self.weight, self.bias)


class _SkipIdleRows(torch.autograd.Function):
    @staticmethod
    @torch.amp.custom_fwd(device_type="cpu", cast_inputs=torch.bfloat16)
    def forward(context: Any, inputs: Tensor, weight: Tensor, bias: Tensor) -> Tensor:
        context.save_for_backward(inputs, weight)
        return functional.linear(inputs, weight, bias)

    @staticmethod
    def backward(context: Any, d_outputs: Tensor) -> tuple[Tensor | None, Tensor, Tensor]:
        inputs, weight = context.saved_tensors
        is_active = d_outputs.abs().amax(dim=-1) > 0
        d_active = d_outputs[is_active]
        d_inputs = None
        if context.needs_input_grad[0]:
            d_inputs = torch.zeros_like(inputs)
            d_inputs[is_active] = d_active @ weight
        return d_inputs, d_active.T @ inputs[is_active], d_active.sum(dim=0)
