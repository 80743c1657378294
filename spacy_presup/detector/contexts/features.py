"""The features that take one of a few values, as keys for the model to embed."""

import numpy as np

from spacy_satire.core.keys import Keys, key_of, mix

from .text import Outline, Text, at, bucket


def token_features(text: Text) -> Keys:
    """A row for each token."""
    columns = [
        mix("tag", text.tokens.tag),
        mix("dep", text.tokens.dep),
        mix("seen", text.seen_stem, text.is_content),
        mix("quoted", text.quoted),
    ]
    return np.stack(columns, axis=1)


def candidate_features(text: Text, here: np.ndarray, previous: Outline) -> Keys:
    """A row for each of the tokens `here`."""
    tokens = text.tokens
    sentence, tag, dep = tokens.sentence[here], tokens.tag[here], tokens.dep[here]
    subject, head = text.subject[here], tokens.head[here]
    subjects, objects = at(text.word, text.subject), at(text.stem, text.object)
    subject_tag, length = at(tokens.tag, subject), text.last - text.first + 1
    in_paragraph = bucket(sentence - tokens.sentence[text.paragraph_start[here]], 4)
    opens_paragraph = in_paragraph == 0
    paragraph_ends = np.append(tokens.paragraph, -1)[text.last[sentence] + 1] != tokens.paragraph[here]
    clause_number = np.searchsorted(text.clauses, here) - np.searchsorted(text.clauses, text.first[sentence])
    same_subject = (subjects[here] == at(text.word, previous.subject)) & (subject >= 0)
    columns = {
        "sentence number": [bucket(text.number[sentence], 9)],
        "place in paragraph": [in_paragraph, paragraph_ends],
        "place in sentence": [bucket(here - text.first[sentence])],
        "rest of sentence": [bucket(text.last[sentence] - here)],
        "lengths": [bucket(length[sentence] // 4), bucket(length[sentence - 1] // 4) * (text.number[sentence] > 0)],
        "clause number": [np.minimum(clause_number, 4), head == here],
        "form": [tag, dep],
        "head": [dep, tokens.dep[head], head < here],
        "parts": [text.has_overt_subject[here], text.negation[here] >= 0, at(tokens.dep, text.object[here]), tag],
        "subject": [subject_tag, bucket(here - subject, 5) * (subject >= 0)],
        "quoted": [text.quoted[here], at(text.word, previous.last) == key_of('"'), at(text.quoted, previous.root)],
        "last mark": [tokens.tag[text.last[sentence]], text.word[text.last[sentence]] == key_of("?")],
        "tenses": [tag, at(tokens.tag, previous.root)],
        "subjects": [subject_tag, at(tokens.tag, previous.subject), same_subject, opens_paragraph],
        "verb seen": [text.seen_stem[here]],
        "subject seen": [at(text.seen_stem, subject), subject_tag],
        "object seen": [at(text.seen_stem, text.object[here]), text.object[here] >= 0],
        "same verb": [text.since(text.stem, text.clauses)[here], head == here],
        "same subject": [text.since(subjects, text.clauses)[here] * (subject >= 0), subject_tag],
        "same subject and verb": [text.since(mix("", subjects, text.stem), text.clauses)[here]],
        "same verb and object": [text.since(mix("", objects, text.stem), text.clauses)[here], objects[here] > 0],
    }
    return np.stack([mix(name, *parts) for name, parts in columns.items()], axis=1)
