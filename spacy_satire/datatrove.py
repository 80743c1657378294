"""A filter for pipelines of datatrove, which must be installed."""

from os import PathLike

from datatrove.data import Document
from datatrove.pipeline.filters.base_filter import BaseFilter
from datatrove.pipeline.writers.disk_base import DiskWriter

from .core.host import HOST
from .core.settings import check_prior, check_threshold
from .files.article import MAX_CHARS
from .scoring import TEXTS_AT_ONCE, judge_texts


class SatireFilter(BaseFilter):
    """Drops satire, and gives each document its `satire_score` in its metadata.

    A text that is not English is kept. Of one over the limit of length, the start is scored.

    - `threshold`: the score from which a document is dropped. None is the model's own, 0.5 for the bundled one.
    - `prior`, `model`: as for `spacy_satire.score`.
    - `exclusion_writer`: datatrove's writer for the dropped documents.
    """

    name = "Satire"

    def __init__(
        self,
        threshold: float | None = None,
        prior: float | None = None,
        model: str | PathLike[str] = HOST,
        exclusion_writer: DiskWriter | None = None,
    ) -> None:
        super().__init__(exclusion_writer, batch_size=TEXTS_AT_ONCE)
        self.threshold = None if threshold is None else check_threshold(threshold)
        self.prior = check_prior(prior)
        self.model = model

    def filter(self, doc: Document) -> bool | tuple[bool, str]:
        return self.filter_batch([doc])[0]

    def filter_batch(self, batch: list[Document]) -> list[bool | tuple[bool, str]]:
        judgements = judge_texts((doc.text[:MAX_CHARS] for doc in batch), self.prior, self.model, self.threshold)
        results: list[bool | tuple[bool, str]] = []
        for doc, (score, is_satire) in zip(batch, judgements, strict=True):
            doc.metadata["satire_score"] = score
            results.append((False, "satire") if is_satire else True)
        return results
