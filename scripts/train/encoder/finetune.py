"""Fine-tune the encoder on a CPU. A run that is stopped goes on from its last checkpoint."""

import hashlib
import time
from concurrent.futures import ProcessPoolExecutor
from dataclasses import replace
from functools import partial
from multiprocessing import get_context
from pathlib import Path

import torch
import typer
from tokenizers import Tokenizer
from torch.nn import functional
from torch.optim.swa_utils import AveragedModel

from scripts.data.texts import read_texts
from spacy_satire.comsense.features.encoder import REACH
from spacy_satire.core.cleaned import clean
from spacy_satire.core.cores import available_cores

from .mining import screen_errors
from .network import find_pretrained, load_pretrained, window_logits
from .selective import selective_loss
from .settings import BUNDLED, RIVAL, Settings
from .vocabulary import prune
from .windows import Sampler, chances_of

CHECKPOINT_STEPS = 100
AVERAGE_STEPS = 20
PARTS = ("train", "extra")


def main(
    corpus: Path,
    output: Path,
    steps: int = 0,
    pretrained: str = Settings.pretrained,
    rival: bool = False,
) -> None:
    """Train on CORPUS's train.jsonl and extra.jsonl, into OUTPUT/checkpoint.pt. The runs share the cores.

    With --rival it trains the model that the benchmark compares with. --steps is for each run.
    """
    runs = [replace(run, steps=steps or run.steps, pretrained=pretrained) for run in (RIVAL if rival else BUNDLED)]
    checkpoints = [output / f"run-{number}.pt" for number in range(len(runs))]
    processes = min(len(runs), available_cores())
    threads = available_cores() // processes
    with ProcessPoolExecutor(processes, get_context("spawn"), torch.set_num_threads, (threads,)) as pool:
        list(pool.map(partial(finetune, corpus), checkpoints, runs))
    merge(checkpoints, output / "checkpoint.pt")


def merge(checkpoints: list[Path], merged: Path) -> None:
    """The mean of the runs' results, with what `export` needs besides."""
    states = [torch.load(path) for path in checkpoints]
    results = list(map(_result_of, states))
    network = {name: torch.stack([result[name] for result in results]).mean(dim=0) for name in results[0]}
    _save(
        {key: states[0][key] for key in ("pretrained", "layers", "tokenizer", "kept_ids")} | {"network": network},
        merged,
    )


def finetune(corpus: Path, checkpoint: Path, settings: Settings) -> None:
    texts = read_texts(corpus, *PARTS)
    folder = find_pretrained(settings.pretrained)
    run = _name_run(corpus, settings)
    state = torch.load(checkpoint) if checkpoint.exists() else {}
    if state.get("run") != run:
        cleaned = (clean(text.text, REACH).text for text in read_texts(corpus, "train"))
        tokenizer, kept_ids = prune((folder / "tokenizer.json").read_text("utf8"), cleaned, settings.vocabulary)
        state = {"run": run, "step": 0, "pretrained": settings.pretrained, "layers": settings.layers}
        state |= {"tokenizer": tokenizer, "kept_ids": kept_ids}
        state["chances"] = torch.from_numpy(chances_of(texts, screen_errors(texts), settings))

    network = load_pretrained(folder, settings.layers, state["kept_ids"], settings.row)
    trained = [parameter for parameter in network.parameters() if parameter.requires_grad]
    groups = [{"params": part.parameters()} for part in (network.layers, network.head)]
    optimizer = torch.optim.AdamW(groups, betas=(0.9, 0.99), fused=True)
    average = AveragedModel(network)
    if state["step"]:
        network.load_state_dict(state["network"])
        average.load_state_dict(state["average"])
        optimizer.load_state_dict(state["optimizer"])
    sampler = Sampler(texts, state["chances"].numpy(), Tokenizer.from_str(state["tokenizer"]), settings)

    losses, started = [], time.monotonic()
    for step in range(state["step"] + 1, settings.steps + 1):
        of_layers, of_head = optimizer.param_groups
        of_layers["lr"] = learning_rate(step, settings)
        of_head["lr"] = of_layers["lr"] * settings.head_rate
        ids, positions, windows, labels = map(torch.from_numpy, sampler.batch(step))
        logits = window_logits(network, ids, positions, windows)
        selective_loss(logits, labels, torch.Generator().manual_seed(step)).backward()
        torch.nn.utils.clip_grad_norm_(trained, 1.0)
        optimizer.step()
        optimizer.zero_grad()
        losses.append(functional.binary_cross_entropy_with_logits(logits, labels).item())
        if step == settings.steps or (step > settings.steps * settings.averaged_from and step % AVERAGE_STEPS == 0):
            average.update_parameters(network)
        if step % CHECKPOINT_STEPS == 0 or step == settings.steps:
            state |= {"step": step, "network": network.state_dict(), "optimizer": optimizer.state_dict()}
            state["average"] = average.state_dict()
            _save(state, checkpoint)
            minutes = (time.monotonic() - started) / 60
            loss = sum(losses) / len(losses)
            print(f"{checkpoint.stem}, step {step} of {settings.steps}: loss {loss:.3f}, {minutes:.1f} min", flush=True)
            losses = []


def learning_rate(step: int, settings: Settings) -> float:
    """It rises in a line, and then falls in a line to nearly nothing."""
    done = step / (settings.steps + 1)
    return settings.learning_rate * min(done / settings.warmup, (1 - done) / (1 - settings.warmup))


def _result_of(state: dict) -> dict[str, torch.Tensor]:
    average = state["average"]
    return {name.removeprefix("module."): value for name, value in average.items() if name.startswith("module.")}


def _name_run(corpus: Path, settings: Settings) -> str:
    """A checkpoint of other settings, or of other texts, is not resumed."""
    digest = hashlib.sha256(repr(settings).encode())
    for part in PARTS:
        digest.update((corpus / f"{part}.jsonl").read_bytes())
    return digest.hexdigest()


def _save(state: dict, checkpoint: Path) -> None:
    checkpoint.parent.mkdir(parents=True, exist_ok=True)
    scratch = checkpoint.with_suffix(".part")
    torch.save(state, scratch)
    scratch.replace(checkpoint)


if __name__ == "__main__":
    typer.run(main)
