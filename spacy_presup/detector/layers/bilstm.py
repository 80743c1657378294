"""A BiLSTM over sequences of any length. No other module of the package imports PyTorch.

Thinc's own LSTM trains three times slower, and its PyTorchLSTM runs the backward direction through the padding.
"""

from collections.abc import Callable
from typing import Any

import numpy as np
from thinc.api import ArgsKwargs, Model, PyTorchWrapper_v3, torch2xp, xp2torch
from thinc.types import Ragged

try:
    import torch
    from safetensors.torch import load, save
except ImportError as error:
    raise ImportError("The paper's BiLSTM needs PyTorch. Install spacy-satire with its extra [torch].") from error


class MaskedBiLSTM(torch.nn.Module):
    """Each direction is padded at its own end. That is exact, and faster on a CPU than packed sequences."""

    def __init__(self, n_inputs: int, units: int) -> None:
        super().__init__()
        self.directions = torch.nn.ModuleList(torch.nn.LSTM(n_inputs, units, batch_first=True) for _ in range(2))

    def forward(self, rows: torch.Tensor, lengths: torch.Tensor) -> torch.Tensor:
        steps = torch.arange(int(lengths.max()))
        mask = steps < lengths[:, None]
        sequence, step = mask.nonzero(as_tuple=True)
        states = []
        for lstm, place in zip(self.directions, (step, lengths[sequence] - 1 - step), strict=True):
            padded = rows.new_zeros(*mask.shape, rows.shape[1])
            padded[sequence, place] = rows
            states.append(lstm(padded)[0][sequence, place])
        return torch.cat(states, dim=1)


def bilstm(n_inputs: int, units: int) -> Model[Ragged, Ragged]:
    return wrap_ragged(MaskedBiLSTM(n_inputs, units))


def wrap_ragged(module: torch.nn.Module) -> Model[Ragged, Ragged]:
    """For a module that maps the rows and lengths of sequences to new rows."""
    return PyTorchWrapper_v3(
        module,
        convert_inputs=_convert_inputs,
        convert_outputs=_convert_outputs,
        serialize_model=_serialize,
        deserialize_model=_deserialize,
    )


def _convert_inputs(model: Model, X: Ragged, is_train: bool) -> tuple[ArgsKwargs, Callable[[ArgsKwargs], Ragged]]:
    args = xp2torch(X.dataXd, requires_grad=is_train), xp2torch(np.asarray(X.lengths, dtype=np.int64))
    return ArgsKwargs(args, {}), lambda d_args: Ragged(torch2xp(d_args.args[0]), X.lengths)


def _convert_outputs(model: Model, X_Y: tuple[Ragged, torch.Tensor], is_train: bool) -> tuple[Ragged, Callable]:
    X, Y = X_Y
    return Ragged(torch2xp(Y), X.lengths), lambda dY: ArgsKwargs((Y,), {"grad_tensors": xp2torch(dY.dataXd)})


def _serialize(module: torch.nn.Module) -> bytes:
    """Safetensors, because Thinc's default is a pickle."""
    return save(module.state_dict())


def _deserialize(module: torch.nn.Module, data: bytes, device: Any) -> torch.nn.Module:
    module.load_state_dict(load(data))
    return module.to(device)
