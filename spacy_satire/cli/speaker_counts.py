"""The articles' records -> one row a speaker."""

from collections import Counter, defaultdict
from collections.abc import Iterable
from dataclasses import dataclass, field

from spacy_satire.files.aliases import alias_key
from spacy_satire.files.records import SPEAKER_COUNTS, SPEAKER_TABLE, Record
from spacy_satire.nrg.speakers.variants import Variant, merge_variants


@dataclass
class _Counts:
    articles: set[int] = field(default_factory=set)
    amounts: Counter[str] = field(default_factory=Counter)  # by the names in SPEAKER_COUNTS
    variants: Counter[str] = field(default_factory=Counter)

    def merge(self, other: _Counts) -> None:
        self.articles |= other.articles
        self.amounts.update(other.amounts)
        self.variants.update(other.variants)


def count_speakers(records: Iterable[Record], aliases: dict[str, str]) -> tuple[list[Record], int]:
    """The rows, with the most quoted first, and how many quotes are in none of them."""
    by_variant: dict[Variant, _Counts] = defaultdict(_Counts)
    unnamed = 0
    for number, record in enumerate(records):
        for item in record["speakers"] or ():
            alias = aliases.get(alias_key(item["name"] or ""))
            if alias is None and not item["is_named"]:
                unnamed += item["quotes"]
            else:
                amounts = Counter({name: item[name] for name in SPEAKER_COUNTS})
                counts = _Counts({number}, amounts, Counter({item["name"]: item["quotes"]}))
                by_variant[Variant(alias or item["name"], item["kind"])].merge(counts)

    speaker_of = merge_variants({variant: len(c.articles) for variant, c in by_variant.items()}, aliases.values())
    by_speaker: dict[Variant, _Counts] = defaultdict(_Counts)
    for variant, counts in by_variant.items():
        by_speaker[speaker_of[variant.name]].merge(counts)
    rows = [_row(speaker, counts) for speaker, counts in by_speaker.items()]
    return sorted(rows, key=lambda row: (-row["quotes"], -row["words"], row["speaker"])), unnamed


def _row(speaker: Variant, counts: _Counts) -> Record:
    variants = "; ".join(name for name, _ in counts.variants.most_common())
    values = *speaker, len(counts.articles), *(counts.amounts[name] for name in SPEAKER_COUNTS), variants
    return dict(zip(SPEAKER_TABLE, values, strict=True))
