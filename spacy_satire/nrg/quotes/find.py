"""Finds all of a text's speech, with and without quotation marks, and the mentions that can speak it."""

from spacy_satire.core.offsets import Range
from spacy_satire.core.parse import Parse
from spacy_satire.nrg.people.mentions import Mention
from spacy_satire.nrg.rankers import Rankers
from spacy_satire.nrg.roles.propositions import Proposition

from .cues import Cues
from .direct import find_quotes
from .indirect import find_indirect_speech
from .marks import find_quotations
from .speech import Attribution, Speech
from .unmarked import Turn, find_blocks


def find_speech(
    parse: Parse, propositions: dict[int, Proposition], mentions: list[Mention], turns: list[Turn], rankers: Rankers
) -> tuple[list[Speech], list[bool]]:
    """The speech in the order of the text, and whether each token is inside a quotation, be it speech or not."""
    quotations = find_quotations(parse.text)
    quoted = [False] * len(parse)
    for quotation in quotations:
        _mark(quoted, parse.offsets.tokens(quotation.start, quotation.end))
    cues = Cues(parse, propositions, mentions, quoted)

    in_turns = [(chars, Attribution(None, _speaker_of(cues, turn))) for turn in turns for chars in turn.paragraphs]
    unmarked, is_unmarked = [], [False] * len(parse)
    for chars, attribution in [*in_turns, *find_blocks(cues)]:
        span = parse.offsets.tokens(*chars)
        is_marked = all(quoted[i] for i in range(*span) if parse.is_word[i]) or quoted[max(0, span[0] - 1)]
        if not is_marked and not any(is_unmarked[slice(*span)]):
            _mark(is_unmarked, span)
            unmarked.append(Speech(chars, span, [(attribution, 1.0)]))
    for speech in unmarked:
        _mark(quoted, speech.span)

    outermost = [quotation for quotation in quotations if not is_unmarked[parse.offsets.token(quotation.start)]]
    indirect, reporting = find_indirect_speech(cues, rankers)
    direct = find_quotes(cues, outermost, reporting, rankers)
    tags = tags_of(direct)
    indirect = [speech for speech in indirect if not _only_relays(cues, speech, tags)]
    return sorted([*unmarked, *direct, *indirect]), quoted


def tags_of(speech: list[Speech]) -> set[int | None]:
    """The cues that follow their direct quotes."""
    return {one.attribution.cue for one in speech if one.is_direct and (one.attribution.cue or 0) >= one.span[1]}


def _only_relays(cues: Cues, speech: Speech, tags: set[int | None]) -> bool:
    """`"No," he said, according to the Gazette`, and `"No," the Gazette quoted him as saying`."""
    lower, tokens = cues.parse.lower, range(*speech.span)
    is_cited = speech.attribution.cue in tags and "saying" in lower[slice(*speech.span)]
    return is_cited or (cues.quoted[speech.span[0] + 1] and not tags.isdisjoint(tokens))


def only_ends_a_tag(parse: Parse, speech: Speech, tags: set[int | None]) -> bool:
    """In `"No," she told a meeting` or `"No," she said, smiling`, the quote is all that was said."""
    cue = speech.attribution.cue or 0
    if speech.is_direct or cue not in tags or speech.span[0] < cue:
        return False
    return not any(parse.deps[i] in ("ccomp", "xcomp") and i in range(*speech.span) for i in parse.children[cue])


def _mark(flags: list[bool], span: Range) -> None:
    flags[slice(*span)] = [True] * (span[1] - span[0])


def _speaker_of(cues: Cues, turn: Turn) -> int:
    last = turn.label[1] - 1
    return cues.name_at[last].head if last in cues.name_at else last
