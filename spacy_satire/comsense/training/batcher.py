"""Draws training batches so that a prolific outlet, or the commoner label, does not drown out the rest."""

from collections import Counter
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass

import numpy as np
from spacy.tokens import Doc
from spacy.training import Example

from spacy_satire.comsense.inference.potentials import Ints

from .examples import labelled

_DAMPING = 0.75  # at 1, all outlets over the cap would weigh the same, however much more one of them has to teach


@dataclass(frozen=True)
class OutletBatcher:
    size: int
    outlet_cap: int | None
    balance: bool

    def __call__(self, examples: Iterable[Example]) -> Iterator[list[Example]]:
        examples, is_satire = labelled(examples)
        outlets = [_outlet_of(eg.reference) for eg in examples]
        for batch in self.draw(outlets, is_satire):
            yield [examples[i] for i in batch]

    def draw(self, outlets: Sequence[str | None], is_satire: np.ndarray) -> Ints:
        """An epoch of indices, a row for each batch. Texts with no outlet count as one outlet."""
        weights = np.ones(len(outlets))
        if self.outlet_cap and any(outlets):
            groups = list(zip(outlets, is_satire.tolist(), strict=True))
            sizes = Counter(groups)
            weights = np.minimum(1, self.outlet_cap / np.array([sizes[group] for group in groups])) ** _DAMPING
        if self.balance:
            weights /= np.bincount(is_satire, weights)[is_satire.astype(int)]
        return np.random.choice(len(weights), (-(-len(weights) // self.size), self.size), p=weights / weights.sum())


def _outlet_of(doc: Doc) -> str | None:
    """Where a Doc has a genre, an outlet's genres count apart, so that its headlines do not crowd out its articles."""
    return " ".join(str(doc.user_data[key]) for key in ("outlet", "genre") if doc.user_data.get(key)) or None


def create_batcher(size: int, outlet_cap: int | None, balance: bool) -> OutletBatcher:
    """An outlet with more than `outlet_cap` texts is drawn from less often. `balance` draws both labels equally."""
    return OutletBatcher(size, outlet_cap, balance)
