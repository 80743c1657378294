"""Articles -> Docs -> the fields of their records."""

from spacy.language import Language
from spacy.tokens import Doc, DocBin

from spacy_satire.files.article import Article
from spacy_satire.files.records import REPORTS, Record
from spacy_satire.nrg.build import SPEAKER_KEY

from .describe import describe
from .pipeline import done_by_a_stored_parse
from .task import Task


def annotate(task: Task, nlp: Language, articles: list[Article]) -> list[Record]:
    done_by_parse = done_by_a_stored_parse(nlp, task.model)

    def with_speaker(doc: Doc, article: Article) -> Doc:
        name = article.fields.get(task.speaker_column or "")
        if name := (name.strip() if isinstance(name, str) else "") or task.speaker:
            doc.user_data[SPEAKER_KEY] = name
        return doc

    def finish(article: Article, parsed: bytes) -> Doc:
        (doc,) = DocBin().from_bytes(parsed).get_docs(nlp.vocab)
        return nlp(with_speaker(doc, article), disable=done_by_parse or [])

    def fields_of(article: Article, doc: Doc) -> Record:
        if task.command not in REPORTS:
            return describe(task, article, doc)
        from .views import view_of  # here, because Jinja is slow to import

        return view_of(task, nlp, article, doc)

    try:
        parses = [None if done_by_parse is None else article.parsed for article in articles]
        pairs = list(zip(articles, parses, strict=True))
        texts = [with_speaker(nlp.make_doc(article.text), article) for article, parse in pairs if parse is None]
        fresh = nlp.pipe(texts, batch_size=len(articles))
        docs = (next(fresh) if parse is None else finish(article, parse) for article, parse in pairs)
        return [fields_of(article, doc) for article, doc in zip(articles, docs, strict=True)]
    except Exception as error:  # whatever one text sets off must not cost the others their results
        if len(articles) == 1:
            return [{"error": f"{articles[0].place}: {type(error).__name__}: {error}"}]
        return [fields for article in articles for fields in annotate(task, nlp, [article])]
