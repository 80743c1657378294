"""spaCy's DocBin. Its units are Docs."""

import logging
from collections.abc import Iterator
from io import BufferedReader
from typing import TYPE_CHECKING, Any

from .article import Article, as_id
from .columns import Columns, simplify
from .compression import open_file
from .splitting import Split

if TYPE_CHECKING:
    from spacy.tokens import Doc

_COREFEREE_CHAINS: Any = ("._.", "coref_chains", None, None)  # their key in a Doc's user data

logger = logging.getLogger(__name__)


def read_docs(file: BufferedReader, name: str, columns: Columns) -> Iterator[Article]:
    """A Doc's columns are its user data. Its cats may give the label."""
    for i, doc in enumerate(_docs(file)):
        data = {"issatire": doc.cats["SATIRE"]} if "SATIRE" in doc.cats else {}
        data |= {simplify(key): value for key, value in doc.user_data.items()}
        is_parsed = all(doc.has_annotation(attribute) for attribute in ("TAG", "DEP", "ENT_IOB"))
        yield Article(
            as_id(data.get(simplify(columns.id or "id")), name, i + 1),
            f"{name}, Doc {i + 1}",
            doc.text,
            fields={key: data[simplify(key)] for key in (*columns.keep, *columns.optional) if simplify(key) in data},
            parsed=_pack(doc, name) if is_parsed else None,
            extent=range(i, i + 1),
            url=str(data.get(simplify(columns.url or "url")) or ""),
        )


def split_docs(split: Split) -> None:
    from spacy.tokens import DocBin

    bins = {side: DocBin(store_user_data=True) for side in split.files}
    with open_file(split.source) as file:
        for unit, doc in enumerate(_docs(file)):
            (side,) = split.sides.of(unit)
            bins[side].add(doc)
    with split.open() as files:
        for side, output in files.items():
            output.write(bins[side].to_bytes())


def _docs(file: BufferedReader) -> Iterator[Doc]:
    import spacy
    from spacy.tokens import DocBin

    return DocBin().from_bytes(file.read()).get_docs(spacy.blank("en").vocab)


def _pack(doc: Doc, name: str) -> bytes:
    """With no user data but coreferee's chains, which the graph follows. Unlike `to_bytes`, the same on every run."""
    from spacy.tokens import DocBin

    chains = doc.user_data.get(_COREFEREE_CHAINS)
    if isinstance(chains, dict):  # only coreferee can decode them
        logger.warning("%s has chains from coreferee, which are not used: install the extra [coreferee].", name)
        chains = None
    doc.user_data = {} if chains is None else {_COREFEREE_CHAINS: chains}
    return DocBin(docs=[doc], store_user_data=True).to_bytes()
