"""Fine-tune the encoder on a CPU. A run that is stopped goes on from its last checkpoint."""

import hashlib
import time
from dataclasses import replace
from pathlib import Path

import torch
import typer
from tokenizers import Tokenizer
from torch.nn import functional

from scripts.data.texts import read_texts
from spacy_satire.comsense.features.encoder import REACH
from spacy_satire.core.cleaned import clean

from .mining import screen_errors
from .network import find_pretrained, load_pretrained, window_logits
from .selective import selective_loss
from .settings import RIVAL, Settings
from .vocabulary import prune
from .windows import Sampler, chances_of

CHECKPOINT_STEPS = 100
PARTS = ("train", "extra")


def main(
    corpus: Path,
    output: Path,
    threads: int = 0,
    steps: int = 0,
    pretrained: str = Settings.pretrained,
    rival: bool = False,
) -> None:
    """Train on CORPUS's train.jsonl and extra.jsonl, into OUTPUT/checkpoint.pt. By default it uses every core.

    With --rival it trains the larger model that the benchmark compares with.
    """
    settings = RIVAL if rival else Settings()
    if threads:
        torch.set_num_threads(threads)
    finetune(corpus, output / "checkpoint.pt", replace(settings, steps=steps or settings.steps, pretrained=pretrained))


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
    optimizer = torch.optim.AdamW(trained, betas=(0.9, 0.99), fused=True)
    if state["step"]:
        network.load_state_dict(state["network"])
        optimizer.load_state_dict(state["optimizer"])
    sampler = Sampler(texts, state["chances"].numpy(), Tokenizer.from_str(state["tokenizer"]), settings)

    losses, started = [], time.monotonic()
    for step in range(state["step"] + 1, settings.steps + 1):
        optimizer.param_groups[0]["lr"] = learning_rate(step, settings)
        ids, positions, windows, labels = map(torch.from_numpy, sampler.batch(step))
        logits = window_logits(network, ids, positions, windows)
        selective_loss(logits, labels, torch.Generator().manual_seed(step)).backward()
        torch.nn.utils.clip_grad_norm_(trained, 1.0)
        optimizer.step()
        optimizer.zero_grad()
        losses.append(functional.binary_cross_entropy_with_logits(logits, labels).item())
        if step % CHECKPOINT_STEPS == 0 or step == settings.steps:
            state |= {"step": step, "network": network.state_dict(), "optimizer": optimizer.state_dict()}
            _save(state, checkpoint)
            minutes = (time.monotonic() - started) / 60
            print(
                f"step {step} of {settings.steps}: loss {sum(losses) / len(losses):.3f}, {minutes:.1f} min", flush=True
            )
            losses = []


def learning_rate(step: int, settings: Settings) -> float:
    """It rises in a line, and then falls in a line to nearly nothing."""
    done = step / (settings.steps + 1)
    return settings.learning_rate * min(done / settings.warmup, (1 - done) / (1 - settings.warmup))


def _name_run(corpus: Path, settings: Settings) -> str:
    """A checkpoint of other settings, or of other texts, is not resumed."""
    digest = hashlib.sha256(repr(settings).encode())
    for part in PARTS:
        digest.update((corpus / f"{part}.jsonl").read_bytes())
    return digest.hexdigest()


def _save(state: dict, checkpoint: Path) -> None:
    checkpoint.parent.mkdir(parents=True, exist_ok=True)
    partial = checkpoint.with_suffix(".part")
    torch.save(state, partial)
    partial.replace(checkpoint)


if __name__ == "__main__":
    typer.run(main)
