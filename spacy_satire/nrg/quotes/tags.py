"""Reads the attribution that directly follows a quote: `said Ortiz`, `the mayor of Lodi added`, `— Ann Lee`."""

import re
from itertools import islice

from spacy_satire.core import speech_verbs

from .cues import FINITE_TAGS, Cues
from .marks import MARKS, Quotation
from .speech import Attribution

_SIGNATURE = re.compile(
    rf"[{MARKS}]{{1,2}}[.]?(?:\s*(?P<dash>[—–―~]|--?)\s?|[^\S\n]*\n\s*)(?P<line>[^\n]{{2,100}})(?:\n|\Z)"
)
_LONGEST_SIGNATURE = 20  # tokens


def find_tag(cues: Cues, quotation: Quotation, tail: list[int], any_verb: bool) -> Attribution | None:
    """`tail` is the tokens after the quote in its sentence. With `any_verb`, a person's act will do: `groaned Lee`."""
    parse = cues.parse
    words = [i for i in tail if parse.is_word[i]]
    if not words:
        return None
    if parse.offsets.starts[words[0]] - quotation.end > 4 and parse.text[quotation.end + 1 : quotation.end + 2] in "—–":
        # `"This plan"—Lee paused—"is over."`, where the tokenizer glues the dashes to the words
        return Attribution(None, cues.mention_at[words[0]]) if words[0] in cues.mention_at else None
    first = words[0]
    glued = parse.offsets.tokens(quotation.end - 1, quotation.end)[0]
    glued_word = parse.lower[glued].rpartition('"')[2].rpartition("”")[2]
    if glued_word in speech_verbs.DIRECT and parse.offsets.ends[glued] > quotation.end:
        return Attribution(glued, phrase_after(cues, glued, words))
    if parse.lower[first] == "according":
        return cues.at(first)
    if parse.lower[first] in speech_verbs.DIRECT or (any_verb and parse.tags[first] in ("VBD", "VBZ", "VBN")):
        source = phrase_after(cues, first, words[1:])
        is_tag = parse.lower[first] in speech_verbs.DIRECT or source in cues.people
        if is_tag and source is not None and not parse.lower[first].endswith("ing"):
            return Attribution(first, source)
    if parse.tags[first].startswith(("NN", "PRP", "DT", "JJ", "CD")) or first in cues.mention_at:
        tag = _after_a_gloss(cues, words) or _subject_then_verb(cues, words, any_verb)
        if tag is None and any_verb and parse.text[quotation.end - 1] in ",?!" and first in cues.name_starting_at:
            name = cues.name_starting_at[first]  # whose verb lies beyond a long description
            return Attribution(None, name.head) if parse.neighbour_word(name.span[1] - 1, 1) == "," else None
        return tag
    return None


def _after_a_gloss(cues: Cues, words: list[int]) -> Attribution | None:
    """`"...Varn," the nearest town, said Helen Oakley.`"""
    parse = cues.parse
    verb = next((i for i in words if parse.lower[i] in ("said", "says")), None)
    name = None if verb is None or parse.words[verb - 1] != "," else cues.name_starting_at.get(verb + 1)
    if (
        name is not None
        and parse.neighbour_word(name.span[1] - 1, 1) in (".", ",", "")
        and words[0] not in cues.name_at
    ):
        return Attribution(verb, name.head)
    return None


def _subject_then_verb(cues: Cues, words: list[int], any_verb: bool) -> Attribution | None:
    parse, first = cues.parse, words[0]
    for verb in words:
        word = parse.lower[verb]
        is_plain_tag = word in ("said", "says", "told") and parse.words[verb - 1] not in ("who", "which")
        if parse.deps[verb] in ("relcl", "acl", "aux", "auxpass", "amod", "compound") and not is_plain_tag:
            continue
        is_speech = word in speech_verbs.DIRECT and (parse.tags[verb][:2] != "NN" or word.endswith("ed"))
        if not is_speech and verb not in cues.propositions:
            continue
        source = cues.sayer(verb)
        # Whether the speaker is not the subject: "was told by Lee", "quoted Lee as saying"
        is_turned = word in ("quoted", "cited") or (verb in cues.propositions and cues.propositions[verb].passive)
        if not is_turned and (source is None or not first <= source < verb):
            source = phrase_after(cues, first - 1, [i for i in words if i < verb])
        if is_speech or (any_verb and source in cues.people):
            return Attribution(verb, None if source is None else cues.as_named(source))
        return None
    return None


def phrase_after(cues: Cues, i: int, words: list[int]) -> int | None:
    """The head of the noun phrase that starts with the first of these words."""
    parse = cues.parse
    if not words or parse.tags[words[0]] in ("IN", "TO", "CC", "WDT"):
        return None
    if (name := cues.first_free_name(words)) is not None:
        return name
    head = words[0]
    if head in cues.mention_at and parse.deps[cues.mention_at[head]] not in ("poss", "compound"):
        return cues.as_named(cues.mention_at[head]) if cues.mention_at[head] > i else None
    for above in islice(parse.ancestors(head), 8):
        if above <= i or above not in words or parse.tags[above][:2] == "VB":
            break
        head = above
    if head in cues.mention_at or parse.tags[head].startswith(("NN", "PRP", "CD")):
        return cues.as_named(cues.mention_at.get(head, head))
    return None


def find_signature(cues: Cues, quotation: Quotation) -> Attribution | None:
    """A name with no verb, after a dash or on a line of its own."""
    parse = cues.parse
    signature = _SIGNATURE.match(parse.text, quotation.end)
    if signature is None or "(@" in signature["line"]:  # whoever tweets a quote need not have said it
        return None
    tokens = range(*parse.offsets.tokens(*signature.span("line")))
    has_verb = any(parse.tags[i] in FINITE_TAGS or cues.quoted[i] for i in tokens)
    name = next((cues.name_at[i] for i in tokens[:6] if i in cues.name_at), None)
    if name is None or has_verb or len(tokens) > _LONGEST_SIGNATURE or ":" in signature["line"]:
        return None
    is_set_off = name.span[1] >= tokens.stop or parse.tags[name.span[1]] in ("", "IN", "TO", "CC")
    line = signature["line"].rstrip()
    is_paragraph = "\n" in parse.text[max(0, quotation.start - 3) : quotation.start] or quotation.start < 3
    is_byline = is_paragraph and name.span[0] <= tokens.start and "," in line and line.split()[-1][0].isupper()
    is_byline = is_byline and not line.endswith((".", ","))
    return Attribution(None, name.head) if is_set_off and (signature["dash"] or is_byline) else None
