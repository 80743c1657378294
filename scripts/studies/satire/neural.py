"""The neural baselines. They need the extra [transformers], and use a GPU if there is one."""

import re
from collections.abc import Callable
from typing import Any

import numpy as np
import torch
from torch import nn

from scripts.studies.cnn import KimFilters
from spacy_satire.core.keys import find, key_of
from spacy_satire.core.vectors import read_vectors

from .classifier import Scorer
from .texts import StudyText, labels_of

ROBERTA = "distilbert/distilroberta-base"
DEVICE = "cuda" if torch.cuda.is_available() else "cpu"

Forward = Callable[[list[StudyText]], torch.Tensor]


def roberta(samples: list[StudyText], seed: int) -> Scorer:
    """Fine-tuned on the first 256 word pieces of each text."""
    from transformers import AutoModelForSequenceClassification, AutoTokenizer

    torch.manual_seed(seed)
    tokenizer: Any = AutoTokenizer.from_pretrained(ROBERTA)
    model = AutoModelForSequenceClassification.from_pretrained(ROBERTA, num_labels=1, dtype=torch.float32)

    def forward(batch: list[StudyText]) -> torch.Tensor:
        texts = [sample.text[:2000] for sample in batch]
        inputs = tokenizer(texts, truncation=True, max_length=256, padding=True, return_tensors="pt")
        with torch.autocast("cuda", torch.bfloat16, enabled=DEVICE == "cuda"):
            return model(**inputs.to(DEVICE)).logits[:, 0].float()

    return _train(model, forward, samples, seed, rate=3e-5, epochs=2)


def conv(samples: list[StudyText], seed: int) -> Scorer:
    """Kim's (2014) static CNN, on the first 500 words, with the bundled vectors in place of word2vec's."""
    torch.manual_seed(seed)
    keys, vectors = read_vectors()
    table = torch.from_numpy(np.vstack([vectors, 0 * vectors[:1]]) / np.float32(32)).to(DEVICE)  # -1 finds the last
    filters = KimFilters(table.shape[1], 100)
    output = nn.Sequential(nn.Dropout(0.5), nn.Linear(filters.n_outputs, 1))

    def forward(batch: list[StudyText]) -> torch.Tensor:
        words = [re.findall(r"\w+", sample.text.lower())[:500] or [""] for sample in batch]
        rows = find(keys, np.array([key_of(word) for of_text in words for word in of_text], dtype=np.uint32))
        lengths = list(map(len, words))
        features = filters(table[torch.from_numpy(rows).to(DEVICE)], torch.tensor(lengths, device=DEVICE))
        return output(torch.stack([of_text.amax(dim=0) for of_text in features.split(lengths)]))[:, 0]

    return _train(nn.ModuleList([filters, output]), forward, samples, seed, rate=1e-3, epochs=8)


def _train(model: nn.Module, forward: Forward, samples: list[StudyText], seed: int, rate: float, epochs: int) -> Scorer:
    """Batches of 32, with the two labels drawn equally often."""
    is_satire = labels_of(samples)
    odds = 0.5 / np.bincount(is_satire)[is_satire.astype(int)]
    batches = np.random.default_rng(seed).choice(len(samples), (epochs * len(samples) // 32, 32), p=odds)
    optimizer = torch.optim.AdamW(model.to(DEVICE).train().parameters(), rate)
    schedule = torch.optim.lr_scheduler.OneCycleLR(optimizer, rate, len(batches), pct_start=0.1)
    for batch in batches:
        gold = torch.from_numpy(is_satire[batch]).float().to(DEVICE)
        nn.functional.binary_cross_entropy_with_logits(forward([samples[i] for i in batch]), gold).backward()
        optimizer.step()
        schedule.step()
        optimizer.zero_grad()
    model.eval()

    @torch.no_grad()
    def score(unseen: list[StudyText]) -> np.ndarray:
        return torch.cat([forward(unseen[i : i + 64]) for i in range(0, len(unseen), 64)]).cpu().numpy()

    return score
