"""How the encoder is fine-tuned."""

from dataclasses import dataclass


@dataclass(frozen=True)
class Settings:
    pretrained: str = "distilbert/distilroberta-base"  # a RoBERTa model, on the Hugging Face hub or in a folder
    layers: int = 6  # the lowest are kept
    vocabulary: int = 22_000
    steps: int = 2800
    pieces_per_step: int = 1024
    learning_rate: float = 5e-5
    head_rate: float = 20  # times that. The head starts at 0, and a slow one leaves the layers to do its work.
    warmup: float = 0.06  # of the steps
    averaged_from: float = 0.4  # of the steps. The result is the mean of the weights from there on.
    lengths: tuple[int, ...] = (30, 62, 126)  # of windows, in pieces
    openings: float = 0.5  # the share of windows that start where their text does
    first_lines: float = 0.07  # the share that are only their text's headline, or its first sentence
    nameless: float = 0.5  # the share whose names are hidden
    headlines: float = 0.1  # the share that come from the corpus of headlines
    written: float = 0.27  # the share that come from the model-written texts
    hard_negatives: float = 0.5  # the share of sincere windows that are drawn by how far they mislead the screen
    seed: int = 0

    @property
    def row(self) -> int:
        """The longest window, with the marks at both its ends."""
        return max(self.lengths) + 2


# On unseen outlets the mean of two runs' weights is better than either, and as fast.
BUNDLED = (Settings(), Settings(lengths=(62, 126), seed=1))

# What we compare with. It reads a text's first 256 pieces at once.
RIVAL = (Settings(steps=1000, averaged_from=1.0, lengths=(30, 62, 126, 254)),)
