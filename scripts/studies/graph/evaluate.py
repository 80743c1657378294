"""Print nrg_builder's accuracy on the labelled corpora, beside the baselines."""

from importlib.util import find_spec
from pathlib import Path

import spacy
import typer
from spacy.tokens import Doc

from scripts.data.convert_graph import read_part
from scripts.data.gold import READERS
from scripts.report import Rows, report
from spacy_satire.nrg.component import NrgBuilder
from spacy_satire.nrg.vertices import Quote

from . import baselines, measures
from .baselines import chars
from .measures import Chars
from .names import score_names

COLUMNS = ("sources", "indirect P", "indirect R", "pronouns F1", "mentions F1", "chains CoNLL", "roles F1")


def main(corpus: Path, output: Path, model: Path | None = None, part: str = "test") -> None:
    """MODEL is a folder that scripts.train.rankers wrote; without it, the bundled rankers are scored."""
    docs = {name: read_part(corpus, name, part) for name in READERS}
    print(
        {name: len(of_corpus) for name, of_corpus in docs.items()},
        sum(len(measures.marked_quotes(d)) for d in docs["polnear"]),
        "quotes",
    )
    rows: Rows = {}
    names: Rows = {}
    labelled = [*docs["polnear"], *docs["allsides"]]

    def add(name: str, *systems: object) -> None:
        rows[name] = dict(zip(COLUMNS, (round(figure, 3) for figure in score(docs, *systems)), strict=True))  # type: ignore[arg-type]

    if find_spec("textacy"):  # it is an extra
        rows["textacy"] = {"sources": round(measures.score_speakers(docs["polnear"], baselines.textacy_quotes), 3)}
        names["textacy"] = score_names(labelled, baselines.with_names(baselines.textacy_quotes))
    names["simple baselines"] = score_names(labelled, baselines.with_names(baselines.nearest_speech_verb))
    b = baselines
    add(
        "simple baselines",
        b.nearest_speech_verb,
        b.speech_verb_clauses,
        b.nearest_name,
        b.string_match,
        b.dependency_roles,
    )
    builder = NrgBuilder(spacy.blank("en"), "nrg_builder", "own")
    if model:
        builder.from_disk(model / "nrg_builder")
    for of_corpus in docs.values():
        list(builder.pipe(of_corpus))
    add(
        "nrg_builder",
        lambda d: attributed(d._.nrg.quotes),
        lambda d: attributed(d._.nrg.indirect_quotes),
        chains,
        chains,
        roles,
    )
    names["nrg_builder"] = score_names(labelled, named)
    names["nrg_builder, people alone"] = score_names(labelled, named, kinds=("person",))
    report(output, {"names": names, "system": rows})


def score(
    docs: dict[str, list[Doc]],
    quotes: measures.Quotes,
    indirect: measures.Quotes,
    pronouns: measures.Chains,
    people: measures.Chains,
    arguments: measures.Roles,
) -> list[float]:
    return [
        measures.score_speakers(docs["polnear"], quotes),
        *measures.score_indirect(docs["polnear"], indirect),
        measures.score_gap(docs["gap"], pronouns).fscore,
        *measures.score_people(docs["gum"], people),
        measures.score_roles(docs["ewt"], arguments).fscore,
    ]


def attributed(quotes: list[Quote]) -> list[tuple[Chars, Chars | None]]:
    return [((q.start_char, q.end_char), None if q.source is None else chars(q.source)) for q in quotes]


def named(doc: Doc) -> list[tuple[Chars, str | None]]:
    return [
        ((q.start_char, q.end_char), q.speaker.name if q.speaker and q.speaker.is_named else None)
        for q in doc._.nrg.quotes
    ]


def chains(doc: Doc) -> list[list[Chars]]:
    return [[chars(mention) for mention in entity.mentions] for entity in doc._.nrg.entities]


def roles(doc: Doc) -> list[tuple[int, str, Chars]]:
    return [(p.token.idx, a.role, chars(a.span)) for p in doc._.nrg.predicates for a in p.arguments]


if __name__ == "__main__":
    typer.run(main)
