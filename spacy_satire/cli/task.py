"""What each command computes, and the fields of its records."""

from dataclasses import dataclass
from typing import Any, Literal

Record = dict[str, Any]
Command = Literal["score", "explain", "quotes", "triggers", "report"]

HOST = "en_core_web_sm"

_PLACE = {"text": str, "field": str, "start_char": int, "end_char": int}
_SCORE = {"satire_score": float, "is_satire": bool}
_QUOTE = {"speaker": str, "source": str, "cue": str, **_PLACE}
_TRIGGER = {"adverb": str, "kind": str, "governor": str, "antecedent": str, **_PLACE}
_PATTERN = {"contribution": float, "categories": [str], "role": str, "spans": [_PLACE]}

# A type, a list of one type, or a dict of types
_FIELDS: dict[Command, dict[str, Any]] = {
    "score": _SCORE,
    "explain": {**_SCORE, "margin": float, "patterns": [_PATTERN], "quotes": [{**_QUOTE, "quote_score": float}]},
    "quotes": {"quotes": [_QUOTE]},
    "triggers": {"triggers": [_TRIGGER]},
    "report": {"html": str},
}


@dataclass(frozen=True)
class Task:
    command: Command
    model: str = HOST
    threshold: float | None = None
    prior: float | None = None
    top: int = 0  # patterns; 0 for all
    keep: tuple[str, ...] = ()

    @property
    def fields(self) -> dict[str, Any]:
        """Every record has all of these, in this order. `object` is a type that the input decides."""
        kept = dict.fromkeys(map(self.kept_name, self.keep), object)
        return {"id": object, **_FIELDS[self.command], "language": str, "error": str, **kept}

    def kept_name(self, column: str) -> str:
        """An input column keeps its name, unless we have a field of that name."""
        ours = {"id", "language", "error", *_FIELDS[self.command], *(_QUOTE if self.command == "quotes" else ())}
        ours.update(_TRIGGER if self.command == "triggers" else ())
        return f"input_{column}" if column in ours else column


class UsageError(Exception):
    """The command cannot be run as it was given."""
