"""Cuts short texts out of the articles whose speakers are labelled.

In a whole article a speaker is named many times, and a ranker that learned only from those would distrust a news brief.
"""

from collections.abc import Iterator

from spacy.tokens import Doc

from scripts.data.speakers import SpeakerLabel, speaker_labels

MAX_CHARS = 700


def excerpts_of(doc: Doc) -> Iterator[Doc]:
    """Each runs from the paragraph that last brought in a quote's speaker to the end of the quote's own."""
    text, labels = doc.text, speaker_labels().get(doc.user_data["id"], [])
    ends: dict[int, int] = {}  # by start
    for label in labels:
        if bounds := _bounds(text, label):
            ends.setdefault(*bounds)
    for start, end in ends.items():
        span = doc.char_span(start, end, alignment_mode="expand")
        if span is not None:
            excerpt = span.as_doc()
            excerpt.user_data = {"id": doc.user_data["id"], "offset": span.start_char, "article": text}
            yield excerpt


def _bounds(text: str, label: SpeakerLabel) -> tuple[int, int] | None:
    """None if the quote's own paragraph names its speaker after it, which leaves nothing to learn."""
    if not label.names:
        return None
    word = text[slice(*label.names[0])].split()[-1]
    line_end = text.find("\n", label.quote[1])
    end = len(text) if line_end < 0 else line_end
    introduced = text.rfind(word, max(0, end - MAX_CHARS), label.quote[0])
    if introduced < 0 or word in text[label.quote[1] : end]:
        return None
    return text.rfind("\n", 0, introduced) + 1, end
