"""An annotated Doc -> all that the report shows of its article. Workers do this, so it gives plain values."""

from typing import Any

from spacy.language import Language
from spacy.tokens import Doc

from spacy_satire.files.article import Article, encodable
from spacy_satire.files.records import Record
from spacy_satire.report.article import Heading, render_article
from spacy_satire.report.document import opening_of
from spacy_satire.report.speech import Granted, Said, what_is_granted, what_is_said

from .describe import count_speakers_in
from .pipeline import first_classifier
from .task import NUMBER, Task

_LONGEST_TITLE = 300  # characters


def view_of(task: Task, nlp: Language, article: Article, doc: Doc) -> Record:
    classifier: Any = first_classifier(nlp) if task.command == "report" else None
    threshold, prior = (classifier.threshold, classifier.first_stage.prior) if classifier else (None, None)
    title = opening_of(encodable(article.title), _LONGEST_TITLE) or opening_of(doc.text)
    heading = Heading(title, str(article.id), f"a{article.fields[NUMBER]}")
    view = {
        "title": title,
        "text": doc.text,
        "html": str(render_article(doc, heading, threshold, task.indirect)),
        "quotes": [_quote(item) for item in what_is_said(doc, task.indirect)],
        "granted": [_statement(item, task.indirect) for item in what_is_granted(doc)],
        "speakers": count_speakers_in(doc, task.indirect),
        "model": f"{nlp.meta['lang']}_{nlp.meta['name']} {nlp.meta['version']}",
        "threshold": threshold,
        "prior": prior,
    }
    return {"view": view}


def _quote(item: Said) -> Record:
    text = item.quote.text if item.is_reported else f"“{item.quote.text}”"
    about = "Reported speech" if item.is_reported else ""
    return {"key": item.key, "who": item.who, "names": item.names, "text": text, "about": about}


def _statement(item: Granted, indirect: bool) -> Record:
    """Reported speech counts as its speaker's only under --indirect, as in the table of speakers."""
    who = f"{item.who}, as reported" if item.is_reported else item.who
    return {
        "key": item.key,
        "who": who,
        "names": ["Anyone, as reported"] if item.is_reported and not indirect else item.names,
        "text": item.statement,
        "about": f"From “{item.trigger.text}”{'' if item.antecedent is None else '; said earlier'}",
        "filters": {"kind": item.kind, "earlier": "Not found" if item.antecedent is None else "Yes"},
    }
