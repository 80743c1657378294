"""Chooses the labelled texts that training does not see."""

import zlib
from collections.abc import Iterator, Sequence
from typing import NamedTuple

SHARE = 0.2
_OPENING = 300  # characters, by which copies are known


class Source(NamedTuple):
    text: str
    is_satire: bool
    outlet: str | None

    @property
    def opening(self) -> str:
        return " ".join(self.text[: 2 * _OPENING].lower().split())[:_OPENING]


def hold_out(sources: Sequence[Source]) -> set[int]:
    """The places of about a fifth of each label's texts. Copies stay together."""
    by_label = ({i: s for i, s in enumerate(sources) if s.is_satire == label} for label in (True, False))
    openings = {sources[i].opening for of_label in by_label for i in _choose(of_label)}
    return {i for i, source in enumerate(sources) if source.opening in openings}


def _choose(sources: dict[int, Source]) -> Iterator[int]:
    """Whole outlets, where some fit the share, so that what is measured and calibrated holds for unseen ones."""
    outlets: dict[str, list[int]] = {}
    texts: dict[str, list[int]] = {}
    for i, source in sources.items():
        texts.setdefault(source.opening, []).append(i)
        outlets.setdefault(source.outlet or source.opening, []).append(i)
    wanted = SHARE * len(sources)
    small = {name: group for name, group in outlets.items() if len(group) <= 2 * wanted}
    groups = small if sum(map(len, small.values())) >= wanted / 2 else texts
    for name in sorted(groups, key=lambda name: zlib.crc32(str(name).encode())):
        if wanted > 0:
            wanted -= len(groups[name])
            yield from groups[name]
