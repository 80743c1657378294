"""The vertices of one type from many texts, laid end to end for the layers that score them."""

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from spacy_satire.comsense.features.instance import Instance
from spacy_satire.comsense.inference.potentials import Floats, Ints
from spacy_satire.core.keys import Keys, find


class Vertices(NamedTuple):
    text: Ints  # for each vertex, its text
    starts: Ints  # for each text, its first vertex; then the number of vertices
    keys: Keys  # this and the next two have an entry for each occurrence of a feature
    owners: Ints  # the vertex that it occurs in
    counts: NDArray[np.int32]
    instances: Sequence[Instance]
    is_satire: np.ndarray | None  # for each text, when training starts

    def known(self, vocabulary: Keys) -> tuple["Vertices", Ints]:
        """The occurrences of the features in a sorted vocabulary, and their places in it."""
        places = find(vocabulary, self.keys)
        known = np.flatnonzero(places >= 0)
        found = self._replace(keys=self.keys[known], owners=self.owners[known], counts=self.counts[known])
        return found, places[known]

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


def gather(instances: Sequence[Instance], vertex_type: str, is_satire: np.ndarray | None = None) -> Vertices:
    sizes = [len(instance.spans[vertex_type]) for instance in instances]
    starts = np.cumsum([0, *sizes])
    bags = [instance.bags[vertex_type] for instance in instances]
    keys, vertices, counts = map(np.concatenate, zip(*bags, strict=True))
    owners = vertices + np.repeat(starts[:-1], [len(bag.keys) for bag in bags])
    return Vertices(np.repeat(np.arange(len(sizes)), sizes), starts, keys, owners, counts, instances, is_satire)
