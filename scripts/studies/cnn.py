"""The CNN that both papers compare with. It needs PyTorch."""

import torch

_WINDOWS = (3, 4, 5)  # tokens


class KimFilters(torch.nn.Module):
    """The filters of Kim (2014). The caller takes the maximum of each over a sequence."""

    def __init__(self, n_inputs: int, filters_per_window: int) -> None:
        super().__init__()
        self.n_outputs = len(_WINDOWS) * filters_per_window
        self.filters = torch.nn.ModuleList(torch.nn.Conv1d(n_inputs, filters_per_window, size) for size in _WINDOWS)

    def forward(self, rows: torch.Tensor, lengths: torch.Tensor) -> torch.Tensor:
        """`rows` is the sequences end to end. Each token gets the outputs of the windows that start at it."""
        longest = int(lengths.max())
        mask = torch.arange(longest + max(_WINDOWS) - 1, device=lengths.device) < lengths[:, None]
        padded = rows.new_zeros(*mask.shape, rows.shape[1])
        padded[mask] = rows
        outputs = [layer(padded.mT).mT[:, :longest] for layer in self.filters]
        return torch.cat(outputs, dim=2)[mask[:, :longest]].relu()
