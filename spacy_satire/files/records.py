"""The fields of each command's records."""

from collections.abc import Callable, Iterable, Mapping
from dataclasses import dataclass, field
from typing import Any, Literal

from .article import Article

Record = dict[str, Any]
Records = Callable[[], Iterable[Record]]  # Parquet reads them twice
Command = Literal["score", "explain", "quotes", "speakers", "triggers", "report", "speech report", "speaker table"]
REPORTS = "report", "speech report"  # the second has no scores

_PLACE = {"text": str, "field": str, "start_char": int, "end_char": int}
_SCORE = {"satire_score": float, "is_satire": bool}
_QUOTE = {"speaker": str, "source": str, "cue": str, **_PLACE}
_QUOTE_OF_ANY_KIND = {**_QUOTE, "kind": str, "part_of": int}
SPEAKER_COUNTS = dict.fromkeys(("quotes", "words", "presuppositions", "unestablished"), int)
_SPEAKER = {"name": str, "kind": str, "is_named": bool, **SPEAKER_COUNTS}  # in one article
SPEAKER_TABLE = {"speaker": str, "kind": str, "articles": int, **SPEAKER_COUNTS, "variants": str}
_TRIGGER_WORDS = "statement", "speaker", "voice", "trigger", "adverb", "kind", "governor", "antecedent"
_TRIGGER = {**dict.fromkeys(_TRIGGER_WORDS, str), "confidence": float, **_PLACE}
_WORD = {**_PLACE, "contribution": float}
_PATTERN = {"contribution": float, "categories": [str], "role": str, "spans": [_PLACE], "words": [_WORD]}

# What the offsets are into, where the input was markup
EXTRACTED = {"extracted_title": str, "extracted_text": str}
_WITH_OFFSETS = ("explain", "quotes", "triggers")

# A type, a list of one type, or a dict of types
RESULTS: dict[Command, dict[str, Any]] = {
    "score": _SCORE,
    "explain": {**_SCORE, "margin": float, "patterns": [_PATTERN], "quotes": [{**_QUOTE, "quote_score": float}]},
    "quotes": {"quotes": [_QUOTE]},
    "speakers": {"speakers": [_SPEAKER]},
    "triggers": {"triggers": [_TRIGGER]},
    "report": {"view": object},
    "speech report": {"view": object},
    "speaker table": SPEAKER_TABLE,  # whose rows are no articles
}


@dataclass(frozen=True)
class Schema:
    command: Command
    keep: tuple[str, ...] = ()  # columns of the input
    arrow_types: Mapping[str, Any] = field(default_factory=dict)  # of those that come from Parquet
    indirect: bool = False

    @property
    def fields(self) -> dict[str, Any]:
        """Every record has all of these, in this order. `object` is a type that the input decides."""
        if self.command == "speaker table":
            return SPEAKER_TABLE
        results = (
            {"quotes": [_QUOTE_OF_ANY_KIND]} if self.indirect and self.command == "quotes" else RESULTS[self.command]
        )
        kept = dict.fromkeys(map(self._kept_name, self.keep), object)
        extracted = EXTRACTED if self.command in _WITH_OFFSETS else {}
        return {"id": object, **results, "language": str, "error": str, **kept, **extracted}

    @property
    def input_types(self) -> dict[str, Any]:
        """`arrow_types`, by the names of the fields."""
        return {self._kept_name(column): kind for column, kind in self.arrow_types.items()}

    @property
    def columns(self) -> list[str]:
        """In CSV, where each item of the list that is named after the command has a row."""
        return [column for name, kind in self.fields.items() for column in self._spread(name, kind)]

    def rows(self, record: Record) -> list[Record]:
        """A row for each item, or one for a record with none. Only the first has the extracted text."""
        items = record[self.command] if self.command in RESULTS[self.command] else None
        first, *others = (record | item for item in items or [{}])
        return [first, *(row | dict.fromkeys(EXTRACTED) for row in others)]

    def new_record(self, article: Article, fault: str | None = None) -> Record:
        """With no results yet."""
        kept = {self._kept_name(name): value for name, value in article.fields.items()}
        record = dict.fromkeys(self.fields) | kept | {"id": article.id, "error": fault and f"{article.place}: {fault}"}
        if article.is_extracted and self.command in _WITH_OFFSETS:
            record.update(extracted_title=article.title, extracted_text=article.body)
        return record

    def _spread(self, name: str, kind: Any) -> list[str]:
        return list(kind[0]) if name == self.command and kind is not object else [name]

    def _kept_name(self, column: str) -> str:
        """An input column keeps its name, unless we have a field of that name."""
        plain = Schema(self.command, indirect=self.indirect)
        return f"input_{column}" if column in plain.fields or column in plain.columns else column
