"""Finds the name that follows a description. The parser often hangs it on the wrong noun, so this reads the words."""

from collections.abc import Mapping

from spacy_satire.core.parse import Parse

from .mentions import Kind, Mention

_REACH = 14  # tokens
_INSIDE_A_PHRASE = ("NN", "JJ", "DT", "IN", "TO", "POS", "PRP$", "CD")
_CLOSES = (",", ".", ";", ":", "(", "—", "–", "")


def name_after(parse: Parse, noun: int, name_starting_at: Mapping[int, Mention]) -> Mention | None:
    """Cray for "a lawyer for Tom Ansell, Joan Cray," and Finch for "envoy to Norway Caleb Finch"."""
    i, is_set_off = noun + 1, False
    while i < min(noun + _REACH, len(parse)):
        mention = name_starting_at.get(i)
        if mention is not None and mention.kind is Kind.NAME and mention.is_sure:
            after = parse.neighbour_word(mention.span[1] - 1, 1)
            if is_set_off:
                return mention if after in _CLOSES else None
            if parse.tags[i - 1].startswith("NN") and i > noun + 1 and after != "'s":
                return mention
            i = mention.span[1]
        elif is_set_off:
            return None
        elif parse.words[i] == ",":
            i, is_set_off = i + 1, True
        elif parse.words[i] == "-" or parse.tags[i].startswith(_INSIDE_A_PHRASE):
            if i == noun + 1 and parse.lower[i] not in ("of", "for", "to", "at", "in", "with", "on"):
                return None
            i += 1
        else:
            return None
    return None
