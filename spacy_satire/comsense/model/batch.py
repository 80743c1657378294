"""The vertices of one type from many texts, laid end to end for the layers that score them."""

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from spacy_satire.comsense.features.instance import Instance
from spacy_satire.comsense.inference.potentials import Floats, Ints, WordScores
from spacy_satire.core.keys import Keys, find


class Vertices(NamedTuple):
    text: Ints  # for each vertex, its text
    starts: Ints  # for each text, its first vertex; then the number of vertices
    keys: Keys  # this and the next three have an entry for each occurrence of a feature
    owners: Ints  # the vertex that it occurs in
    counts: NDArray[np.int32]
    words: NDArray[np.int32] | None  # as in a Bag
    instances: Sequence[Instance]
    row_width: int  # how many scores each vertex is to get
    is_satire: np.ndarray | None  # for each text, when training starts

    def known(self, vocabulary: Keys) -> tuple[Vertices, Ints]:
        """The occurrences of the features in a sorted vocabulary, and their places in it."""
        places = find(vocabulary, self.keys)
        known = np.flatnonzero(places >= 0)
        words = None if self.words is None else self.words[known]
        found = self._replace(keys=self.keys[known], owners=self.owners[known], counts=self.counts[known], words=words)
        return found, places[known]

    def credit_words(self, values: Floats) -> list[WordScores]:
        """Given what each occurrence scored, half goes to each of its two tokens."""
        assert self.words is not None, "The instances were extracted without their words"
        return [WordScores(self.owners, tokens, values / 2) for tokens in self.words.T]

    @property
    def share_of_text(self) -> Floats:
        """A column: for each vertex, 1 over the number in its text."""
        return 1 / np.diff(self.starts)[self.text, None].astype(np.float32)

    @property
    def shares(self) -> Floats:
        """A feature that occurs n times in a text is worth 1 + log n, shared among its occurrences."""
        counts = self.counts.astype(np.float32)
        return (1 + np.log(counts)) / counts


Batch = dict[str, Vertices]


def gather(
    instances: Sequence[Instance], vertex_type: str, row_width: int, is_satire: np.ndarray | None = None
) -> Vertices:
    sizes = [len(instance.spans[vertex_type]) for instance in instances]
    starts = np.cumsum([0, *sizes])
    keys, vertices, counts, words = zip(*(instance.bags[vertex_type] for instance in instances), strict=True)
    return Vertices(
        text=np.repeat(np.arange(len(sizes)), sizes),
        starts=starts,
        keys=np.concatenate(keys),
        owners=np.concatenate(vertices) + np.repeat(starts[:-1], list(map(len, keys))),
        counts=np.concatenate(counts),
        words=None if words[0] is None else np.concatenate(words),
        instances=instances,
        row_width=row_width,
        is_satire=is_satire,
    )
