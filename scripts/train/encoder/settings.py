"""How the encoder is fine-tuned."""

from dataclasses import dataclass


@dataclass(frozen=True)
class Settings:
    pretrained: str = "distilbert/distilroberta-base"  # a RoBERTa model, on the Hugging Face hub or in a folder
    layers: int = 3  # the lowest are kept
    vocabulary: int = 22_000
    steps: int = 3600
    pieces_per_step: int = 1024
    learning_rate: float = 8e-5
    warmup: float = 0.06  # of the steps
    lengths: tuple[int, ...] = (30, 62, 126)  # of windows, in pieces
    openings: float = 0.5  # the share of windows that start where their text does
    headlines: float = 0.15  # the share that come from the corpus of headlines
    hard_negatives: float = 0.5  # the share of sincere windows that are drawn by how far they mislead the screen
    seed: int = 0

    @property
    def row(self) -> int:
        """The longest window, with the marks at both its ends."""
        return max(self.lengths) + 2


# What we compare with: all six layers, reading a text's first 256 pieces at once
RIVAL = Settings(layers=6, steps=1200, learning_rate=5e-5, lengths=(30, 62, 126, 254))
