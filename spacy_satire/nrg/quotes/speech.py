"""A stretch of speech, and the words that attribute it."""

from typing import NamedTuple

from spacy_satire.core.offsets import Range


class Attribution(NamedTuple):
    cue: int | None
    source: int | None  # the head of the phrase that names the speaker


NOBODY = Attribution(None, None)


class Speech(NamedTuple):
    chars: Range
    span: Range
    attributions: list[tuple[Attribution, float]]  # with their probabilities, the likeliest first
    is_direct: bool = True

    @property
    def attribution(self) -> Attribution:
        return self.attributions[0][0]

    @property
    def source(self) -> int | None:
        return self.attribution.source
