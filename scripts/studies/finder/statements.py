"""How many findings in running text are real presuppositions with a faithful statement."""

from collections import Counter, defaultdict
from collections.abc import Iterable

from spacy.tokens import Doc

from scripts.data.verdicts import key_of, verdicts
from scripts.report import Rows
from spacy_presup.annotations import Presupposition


def class_of(found: Presupposition) -> str:
    return found.kind if found.adverb is None else "adverb"


def measure(docs: Iterable[Doc]) -> Rows:
    """Every finding in the test passages was judged. One whose statement has changed since then has no verdict."""
    counts: dict[str, Counter[str]] = defaultdict(Counter)
    for doc in docs:
        for found in doc._.presuppositions:
            verdict = verdicts().get(key_of(doc, found.trigger.start_char, found.statement))
            for name in "all", class_of(found):
                counts[name].update(found=1, judged=verdict is not None, right=verdict == "right")
    return {
        name: {"found": count["found"], "judged": count["judged"], "right": count["right"] / max(1, count["judged"])}
        for name, count in sorted(counts.items())
    }
