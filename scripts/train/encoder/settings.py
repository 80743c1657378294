"""How the encoder is fine-tuned."""

from dataclasses import dataclass


@dataclass(frozen=True)
class Settings:
    pretrained: str = "distilbert/distilroberta-base"  # a RoBERTa model, on the Hugging Face hub or in a folder
    layers: int = 3  # the lowest are kept
    vocabulary: int = 22_000
    steps: int = 3000
    pieces_per_step: int = 1024
    learning_rate: float = 8e-5
    head_rate: float = 1.0  # times that. The head starts at 0, so at 20 a run learns in far fewer steps.
    warmup: float = 0.06  # of the steps
    averaged_from: float = 1.0  # of the steps. The result is the mean of the weights from there on.
    lengths: tuple[int, ...] = (30, 62, 126)  # of windows, in pieces
    openings: float = 0.5  # the share of windows that start where their text does
    first_lines: float = 0.07  # the share that are only their text's headline, or its first sentence
    nameless: float = 0.5  # the share whose names are hidden
    headlines: float = 0.1  # the share that come from the corpus of headlines
    written: float = 0.27  # the share that come from the model-written texts
    hard_negatives: float = 0.5  # the share of sincere windows that are drawn by how far they mislead the screen
    favours_lookalikes: bool = True  # whether the sincere genres that are most like satire are drawn more
    seed: int = 0

    @property
    def row(self) -> int:
        """The longest window, with the marks at both its ends."""
        return max(self.lengths) + 2


Run = tuple[Settings, ...]  # phases, each of which goes on from the one before

# On unseen outlets one run differs much from another, and a longer one is no better. The mean of two runs' weights is
# better than either, and as fast.
_PUBLIC_ONLY = Settings(steps=3600, first_lines=0, nameless=0, headlines=0.15, written=0, favours_lookalikes=False)
BUNDLED: tuple[Run, ...] = (
    (Settings(averaged_from=0.2),),
    (_PUBLIC_ONLY, Settings(steps=400, learning_rate=4e-5, seed=5)),
)

# What we compare with: all six layers, reading a text's first 256 pieces at once
RIVAL: tuple[Run, ...] = (
    (Settings(layers=6, steps=1000, learning_rate=5e-5, head_rate=20, lengths=(30, 62, 126, 254)),),
)
