"""Finds indirect speech: "Lee said that the road is shut", "the road is shut, according to Lee"."""

from spacy_satire.core import speech_verbs
from spacy_satire.core.offsets import Range
from spacy_satire.core.parse import Parse

from .attribution import Attributor, Speech


def find_indirect_speech(attributor: Attributor) -> list[Speech]:
    """It may hold a partial quote. What is wholly inside quotation marks is direct speech, and is not here."""
    parse = attributor.parse
    found = []
    for cue, source in attributor.cues:
        if cue is None or (span := _content(parse, cue)) is None:
            continue
        start, end = span
        while start < end and (
            not parse.is_word[start] or (parse.lower[start] == "that" and parse.deps[start] == "mark")
        ):
            start += 1
        while start < end and not parse.is_word[end - 1]:
            end -= 1
        is_relative = start < end and parse.lower[start] in ("which", "who")
        if not is_relative and sum(parse.is_word[i] and not attributor.quoted[i] for i in range(start, end)) > 1:
            found.append(Speech(parse.offsets.chars(start, end), (start, end), cue, source))
    return sorted(found)


def _content(parse: Parse, cue: int) -> Range | None:
    word = parse.lower[cue]
    if word != "according" and word not in speech_verbs.DIRECT and word not in speech_verbs.ATTITUDE:
        return None
    clause = parse.child(cue, ("ccomp",))
    if clause is None and word in speech_verbs.UNDERTAKING:
        clause = parse.child(cue, ("xcomp",))
    if clause is not None:
        return parse.subtrees[clause]
    if word != "according" and parse.deps[cue] != "parataxis":
        return None
    # The cue interrupts or follows its content, which is then the longer side of the clause around it.
    (start, end), (tag_start, tag_end) = parse.subtrees[parse.heads[cue]], parse.subtrees[cue]
    return max((start, tag_start), (tag_end, end), key=lambda span: span[1] - span[0])
