"""The kinds of presupposition, and the setting that chooses among them."""

from collections.abc import Iterable

OF_ADVERBS = ("addition", "continuation", "expectation", "repetition")
KINDS = (
    *OF_ADVERBS,
    "factive",
    "change",
    "implicative",
    "cleft",
    "temporal",
    "number",
    "question",
    "counterfactual",
    "focus",
)
ADVERBS_ONLY = "adverbs"  # it stands for the five adverbs, and so for "repetition" without the re- verbs


def check_kinds(kinds: Iterable[str] | None) -> list[str] | None:
    """None is all of them."""
    if kinds is None:
        return None
    chosen = [kinds] if isinstance(kinds, str) else list(kinds)
    if not chosen or not set(chosen) <= {*KINDS, ADVERBS_ONLY}:
        raise ValueError(f"The kinds are some of {', '.join(KINDS)} and {ADVERBS_ONLY}, but got {chosen!r}.")
    return chosen
