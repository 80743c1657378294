"""The lowest layers of a pretrained RoBERTa, with a linear head that gives each piece a logit."""

import json
from pathlib import Path

import torch
from huggingface_hub import snapshot_download
from safetensors.torch import load_file
from torch import Tensor, nn
from torch.nn import functional

from .selective import SelectiveLinear
from .windows import END, ROW, START

# Where the processor has them, products in 16 bits take under half the time. Elsewhere they are far slower.
_HAS_BFLOAT16 = torch.cpu._is_avx512_bf16_supported()
_FIRST_POSITION = 2  # RoBERTa counts from after its padding id
_PRETRAINED_NAMES = {
    "query": "attention.self.query",
    "key": "attention.self.key",
    "value": "attention.self.value",
    "mix": "attention.output.dense",
    "attention_norm": "attention.output.LayerNorm",
    "expand": "intermediate.dense",
    "contract": "output.dense",
    "output_norm": "output.LayerNorm",
}


class Layer(nn.Module):
    def __init__(self, width: int, heads: int, hidden: int) -> None:
        super().__init__()
        self.head_shape = (heads, width // heads)
        self.query, self.key, self.value, self.mix = (SelectiveLinear(width, width) for _ in range(4))
        self.attention_norm = nn.LayerNorm(width)
        self.expand = SelectiveLinear(width, hidden)
        self.contract = SelectiveLinear(hidden, width)
        self.output_norm = nn.LayerNorm(width)

    def forward(self, states: Tensor, mask: Tensor) -> Tensor:
        query, key, value = (
            project(states).float().unflatten(2, self.head_shape).transpose(1, 2)
            for project in (self.query, self.key, self.value)
        )
        with torch.autocast("cpu", enabled=False):  # attention is slower in 16 bits
            attended = functional.scaled_dot_product_attention(query, key, value, mask)
        states = self.attention_norm(states + self.mix(attended.transpose(1, 2).flatten(2)))
        return self.output_norm(states + self.contract(functional.gelu(self.expand(states))))


class Network(nn.Module):
    """Its embeddings are frozen, so a piece that training never meets keeps its place among the others."""

    def __init__(self, vocabulary: int, width: int, heads: int, hidden: int, layers: int, row: int = ROW) -> None:
        super().__init__()
        self.pieces = nn.Embedding(vocabulary, width).requires_grad_(False)
        self.positions = nn.Embedding(row, width).requires_grad_(False)
        self.norm = nn.LayerNorm(width).requires_grad_(False)
        self.layers = nn.ModuleList(Layer(width, heads, hidden) for _ in range(layers))
        self.head = nn.Linear(width, 1)
        nn.init.zeros_(self.head.weight)
        nn.init.zeros_(self.head.bias)

    def forward(self, ids: Tensor, positions: Tensor, windows: Tensor) -> Tensor:
        """The last layer's states, for the rows of a `windows.Batch`. A piece sees only its own window."""
        mask = (windows[:, :, None] == windows[:, None, :])[:, None]
        states = self.norm(self.pieces(ids) + self.positions(positions))
        with torch.autocast("cpu", torch.bfloat16, enabled=_HAS_BFLOAT16):
            for layer in self.layers:
                states = layer(states, mask)
        return states


def find_pretrained(name: str) -> Path:
    if Path(name).is_dir():
        return Path(name)
    return Path(snapshot_download(name, allow_patterns=["config.json", "tokenizer.json", "model.safetensors"]))


def load_pretrained(folder: Path, layers: int, kept_ids: list[int], row: int = ROW) -> Network:
    """`kept_ids` are the pretrained model's ids for the pruned vocabulary, in order."""
    config = json.loads((folder / "config.json").read_text("utf8"))
    weights = {name.removeprefix("roberta."): value for name, value in load_file(folder / "model.safetensors").items()}
    positions = weights["embeddings.position_embeddings.weight"][_FIRST_POSITION:][:row]
    state = {
        "pieces.weight": weights["embeddings.word_embeddings.weight"][kept_ids],
        "positions.weight": positions + weights["embeddings.token_type_embeddings.weight"][0],
    }
    for kind in "weight", "bias":
        state[f"norm.{kind}"] = weights[f"embeddings.LayerNorm.{kind}"]
        for i in range(layers):
            for ours, theirs in _PRETRAINED_NAMES.items():
                state[f"layers.{i}.{ours}.{kind}"] = weights[f"encoder.layer.{i}.{theirs}.{kind}"]
    width, heads, hidden = (config[name] for name in ("hidden_size", "num_attention_heads", "intermediate_size"))
    network = Network(len(kept_ids), width, heads, hidden, layers, row)
    network.load_state_dict(network.state_dict() | state)
    return network


def window_logits(network: Network, ids: Tensor, positions: Tensor, windows: Tensor) -> Tensor:
    """The mean logit of each window's pieces."""
    logits = network.head(network(ids, positions, windows))[..., 0]
    is_piece = (windows >= 0) & (ids != START) & (ids != END)
    counts = torch.bincount(windows[is_piece])
    return torch.zeros(len(counts)).index_add(0, windows[is_piece], logits[is_piece]) / counts
