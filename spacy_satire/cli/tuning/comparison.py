"""Shows the bundled classifier beside the tuned one, and says what the comparison is worth."""

from collections.abc import Iterator, Sequence

from spacy_satire.cli import terminal
from spacy_satire.files.labels import Labelled
from spacy_satire.report.tables import NAMES, Table, in_words

from .figures import Judged, bootstrapped, overall

_OUTLETS_NAMED = 5
_NOTICEABLE = 0.0005  # a difference that shows in three decimals


def compare(bundled: Judged, tuned: Judged, trained_on: Sequence[Labelled]) -> None:
    before, after = overall(bundled), overall(tuned)
    title = f"On {len(tuned.rows):,} held-out texts, {tuned.is_satire.sum():,} of them satire, with 95% intervals"
    rows = [[name, in_words(before[key]), in_words(after[key])] for key, name in NAMES.items()]
    terminal.show_tables([Table(title, ["", "Bundled", "New"], rows)])
    for remark in (_verdict(bundled, tuned), *_overlaps(tuned.rows, trained_on)):
        terminal.say(remark, console=terminal.stdout)


def _verdict(bundled: Judged, tuned: Judged) -> str:
    gains = {
        "F1": bootstrapped(lambda drawn: tuned.f1(drawn) - bundled.f1(drawn), tuned.is_satire),
        "AUC": bootstrapped(lambda drawn: tuned.auc(drawn) - bundled.auc(drawn), tuned.is_satire),
    }
    worse = [name for name, gain in gains.items() if gain["value"] < -_NOTICEABLE]
    better = [name for name, gain in gains.items() if gain["value"] > _NOTICEABLE]
    if not worse and not better:
        return "The new model does as well as the bundled one on these texts, and no better."
    is_sure = any(gains[name]["low"] > 0 or gains[name]["high"] < 0 for name in worse or better)
    doubt = "" if is_sure else " With so few texts, that may be chance."
    if not worse:
        return f"The new model is better than the bundled one in {' and '.join(better)}.{doubt}"
    though = f", though better in {better[0]}" if better else ""
    return f"The new model is worse than the bundled one in {' and '.join(worse)}{though}.{doubt}"


def _overlaps(held_out: Sequence[Labelled], trained_on: Sequence[Labelled]) -> Iterator[str]:
    seen = {row.outlet for row in trained_on}
    shared = sorted({row.outlet for row in held_out if row.outlet and row.outlet in seen})
    if shared:
        names = ", ".join(shared[:_OUTLETS_NAMED] + ["…"] * (len(shared) > _OUTLETS_NAMED))
        yield f"The held-out texts share outlets with training ({names}). Expect less on other outlets."
    if any(row.outlet is None for row in held_out):
        yield "Some texts name no outlet, so those held out may share outlets with training. Add an outlet column."
