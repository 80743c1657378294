"""Export a checkpoint as the files that the classifier bundles: the graph, its tokenizer and the notice."""

import shutil
from compression import zstd
from pathlib import Path

import numpy as np
import torch
import typer
from tokenizers import Tokenizer

from scripts.data.texts import read_texts

from .graph import to_onnx
from .network import Network, find_pretrained, load_pretrained
from .settings import Settings
from .windows import END, START, Sampler, chances_of

WIDTH = 32  # floats for each piece: the logit, then the axes
SAMPLE_BATCHES = 40  # that the axes are found on


def main(corpus: Path, finetuned: Path, output: Path) -> None:
    """Write model.onnx.zst, tokenizer.json and NOTICE into OUTPUT, from FINETUNED/checkpoint.pt."""
    network, tokenizer = load_checkpoint(finetuned / "checkpoint.pt")
    states = _sample_states(network, corpus, Tokenizer.from_str(tokenizer))
    projection, offset = find_projection(states, network.head.weight[0].numpy(), network.head.bias.item())
    output.mkdir(parents=True, exist_ok=True)
    graph = to_onnx(network, projection, offset).SerializeToString()
    (output / "model.onnx.zst").write_bytes(zstd.compress(graph))
    (output / "tokenizer.json").write_bytes(tokenizer.encode())
    shutil.copyfile(Path(__file__).with_name("NOTICE"), output / "NOTICE")
    print(f"Exported {sum(path.stat().st_size for path in output.iterdir()) / 1e6:.1f} MB")


def load_checkpoint(path: Path) -> tuple[Network, str]:
    """The network, and its tokenizer's JSON."""
    state = torch.load(path)
    row = len(state["network"]["positions.weight"])
    network = load_pretrained(find_pretrained(state["pretrained"]), state["layers"], state["kept_ids"], row)
    network.load_state_dict(state["network"])
    return network.requires_grad_(False), state["tokenizer"]


def find_projection(states: np.ndarray, head: np.ndarray, bias: float) -> tuple[np.ndarray, np.ndarray]:
    """A matrix and an offset that give the head's logit, then the principal axes of what the logit does not predict."""
    mean = states.mean(axis=0, dtype=np.float64)
    covariance = np.cov(states, rowvar=False)
    slopes = covariance @ head / (head @ covariance @ head)
    remove_logit = np.eye(len(head)) - np.outer(head, slopes)
    variances, axes = np.linalg.eigh(remove_logit.T @ covariance @ remove_logit)
    largest = np.argsort(-variances)[: WIDTH - 1]
    scaled = remove_logit @ axes[:, largest] / np.sqrt(variances[largest])
    return np.column_stack([head, scaled]), np.append(bias, -mean @ scaled)


def _sample_states(network: Network, corpus: Path, tokenizer: Tokenizer) -> np.ndarray:
    texts = read_texts(corpus, "train")
    settings = Settings(hard_negatives=0, headlines=0.01, first_lines=0, nameless=0)
    sampler = Sampler(texts, chances_of(texts, np.ones(len(texts)), settings), tokenizer, settings)
    states = []
    for step in range(SAMPLE_BATCHES):
        ids, positions, windows, _ = map(torch.from_numpy, sampler.batch(step))
        states.append(network(ids, positions, windows)[(ids != START) & (ids != END)].numpy())
    return np.concatenate(states)


if __name__ == "__main__":
    typer.run(main)
