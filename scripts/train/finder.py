"""Train the rankers with which presupposition_finder chooses antecedents, and doubts its statements."""

from collections import defaultdict
from pathlib import Path

import typer
from spacy.tokens import Doc

from scripts.data.antecedents import antecedent_labels
from scripts.data.convert_graph import read_part
from scripts.data.verdicts import key_of, verdicts
from spacy_presup.finder.findings import find_presuppositions
from spacy_presup.finder.rankers import to_weights
from spacy_presup.finder.triggers.trigger import Trigger
from spacy_satire.core.offsets import Range
from spacy_satire.core.parse import Parse
from spacy_satire.core.weights import WEIGHTS_NAME, pack
from spacy_satire.nrg.build import current_entities
from spacy_satire.nrg.rankers import Tables, bundled_rankers

from .judges import Judge
from .rankers import Choice, Recorder, fit

PENALTIES = {"parallel": 10.0, "restating": 4.0, "faithful": 4.0}


def main(corpus: Path, output: Path, parts: str = "train,dev,written") -> None:
    """Write OUTPUT/presupposition_finder/weights.zip. To choose settings, train with --parts train,written."""
    choices: dict[str, list[Choice]] = defaultdict(list)
    for part in parts.split(","):
        for doc in read_part(corpus, "passages", part):
            parse = Parse(doc)
            recorder = Recorder({}, doc, parse, JUDGES, choices)
            find_presuppositions(parse, current_entities(doc, parse, bundled_rankers()), recorder)
    print("Choices:", {table: len(found) for table, found in choices.items()})
    tables: Tables = {}
    for table, found in choices.items():
        tables |= fit(found, PENALTIES[table])
    (output / "presupposition_finder").mkdir(parents=True, exist_ok=True)
    (output / "presupposition_finder" / WEIGHTS_NAME).write_bytes(pack(to_weights(tables)))


def judge_antecedent(doc: Doc, parse: Parse, trigger: Trigger, values: list[Range | None]) -> list[bool] | None:
    """None is right where no clause that was proposed is."""
    verbs = antecedent_labels()[doc.user_data["id"]].get(parse.offsets.starts[trigger.span[0]])
    if verbs is None:
        return None
    tokens = [parse.offsets.token(verb) for verb in verbs]
    right = [span is not None and any(span[0] <= i < span[1] for i in tokens) for span in values]
    return right if any(right) else [span is None for span in values]


def judge_statement(doc: Doc, parse: Parse, trigger: Trigger, values: list[bool]) -> list[bool] | None:
    verdict = verdicts().get(key_of(doc, parse.offsets.starts[trigger.span[0]], trigger.statement))
    return None if verdict is None else [value == (verdict == "right") for value in values]


JUDGES: dict[str, Judge] = {"parallel": judge_antecedent, "restating": judge_antecedent, "faithful": judge_statement}

if __name__ == "__main__":
    typer.run(main)
