"""What too, again, also, still and yet take for granted. adverb_uses.py decides which of their uses do."""

from collections.abc import Callable

from spacy_presup.finder.adverb_uses import KINDS, Use
from spacy_presup.finder.statements.clause import Clause, Subject, join, sentence
from spacy_presup.finder.statements.reader import ClauseReader
from spacy_presup.finder.statements.verb_groups import is_finite
from spacy_satire.core import speech_verbs
from spacy_satire.core.offsets import Range
from spacy_satire.core.parse import Parse

from . import additions, verbatim
from .trigger import Trigger, has_own_subject, is_about_nobody, predicate_above


def find(reader: ClauseReader, use: Use, words: Range) -> Trigger:
    """`words` are those of its clause."""
    kind = KINDS[use.word]
    statement = _STATEMENTS[kind](reader, use._replace(governor=_verb_of(reader.parse, use)))
    statement = statement or verbatim.statement_of(reader, use.adverb, kind, words)
    return Trigger((use.adverb, use.adverb + 1), kind, use.governor, use.governor, statement)


def _verb_of(parse: Parse, use: Use) -> int:
    """In "sang and also danced", the parser often gives the adverb to the first verb."""
    following = use.adverb + 1
    if parse.neighbour_word(use.adverb, -1) in ("and", "but", "&") and following < len(parse):
        is_second_verb = parse.deps[following] == "conj" and parse.tags[following].startswith("VB")
        if is_second_verb:
            return following
    ends_its_clause = parse.neighbour_word(use.adverb, 1) == "," and use.adverb > 1 and use.word != "also"
    if ends_its_clause and use.governor > use.adverb and parse.lower[use.governor] in speech_verbs.NEUTRAL:
        return predicate_above(parse, use.adverb - 1 - (parse.words[use.adverb - 1] == ","))  # "it rose too, he said"
    verb = predicate_above(parse, use.governor)
    is_set_off = "," in parse.words[min(verb, use.adverb) : max(verb, use.adverb) - 1]
    return use.governor if is_set_off else verb


def _read(reader: ClauseReader, use: Use, timeless: bool = True, subject: Subject | None = None) -> Clause | None:
    parse, verb = reader.parse, use.governor
    if (state := _state_brought_about(reader, use.adverb)) is not None:
        return state
    end = use.adverb if use.adverb > verb + 1 else None
    omit = [use.adverb] if use.adverb not in parse.ancestors(verb) else []
    return reader.read(verb, omit=omit, timeless=timeless, end=end, subject=subject)


def _read_without_subject(reader: ClauseReader, use: Use) -> Clause | None:
    """For an infinitive or a gerund whose subject the text leaves open."""
    parse, verb = reader.parse, use.governor
    is_open = parse.tags[verb] in ("VB", "VBG") and not is_finite(parse, verb) and not has_own_subject(parse, verb)
    return _read(reader, use, subject=Subject("someone")) if is_open else None


def _state_brought_about(reader: ClauseReader, adverb: int) -> Clause | None:
    """ "Make it great again". In a slogan's capitals, the tags say nothing."""
    parse, head = reader.parse, reader.parse.heads[adverb]
    is_slogan = adverb > 2 and parse.lower[adverb - 3] in ("make", "making") and parse.words[adverb].istitle()
    if is_slogan:
        return Clause(Subject(parse.words[adverb - 2]), "be", parse.lower[adverb - 1])
    holder = parse.child(head, ("nsubj",)) if parse.tags[head] == "JJ" else None
    subject = None if holder is None else reader.subject(holder)
    return None if subject is None else Clause(subject, "be", parse.lower[head])


def _repetition(reader: ClauseReader, use: Use) -> str | None:
    parse = reader.parse
    is_connective = use.adverb < use.governor and parse.neighbour_word(use.adverb, 1) == ","
    if is_connective and parse.neighbour_word(use.adverb, -1) != "once":  # "Again, we have no plans."
        clause = _read(reader, use, timeless=False)
        return None if clause is None else sentence("it has been said before that", clause)
    clause = _read(reader, use) or _read_without_subject(reader, use)
    if clause is None or is_about_nobody(parse, clause):
        return None
    return clause.affirmed().done().said_of_before()


def _continuation(reader: ClauseReader, use: Use) -> str | None:
    parse = reader.parse
    if parse.words[use.adverb + 1 : use.adverb + 2] == ["-"] and not parse.columns.spacy[use.adverb]:
        return _of_a_compound(parse, use.adverb + 2)
    clause = _read(reader, use)
    if clause is None:
        return None
    if _is_concessive(reader, use, clause):
        whole = _read(reader, use, timeless=False)
        return None if whole is None else sentence("it might not be expected that", whole)
    if parse.neighbour_word(use.adverb, -1) in ("not", "n't"):
        clause = clause.affirmed()
    if clause.modal in ("can", "could") or clause.is_perfect or clause.is_progressive:
        return clause.backshifted().said_of_before()
    if clause.modal == "must":
        return clause.with_verb("have", f"to {clause.infinitive}").backshifted().said_of_before()
    return clause.simple(is_past=True).said_of_before()


def _of_a_compound(parse: Parse, adjective: int) -> str | None:
    """ "A still-unsolved murder"."""
    noun = parse.heads[adjective] if adjective < len(parse) else 0
    if noun <= adjective or parse.tags[noun] not in ("NN", "NNS"):
        return None
    be = "was" if parse.tags[noun] == "NN" else "were"
    return sentence("the", parse.lower[noun], be, parse.lower[adjective], "before")


def _is_concessive(reader: ClauseReader, use: Use, clause: Clause) -> bool:
    """ "He still won" means that he won all the same."""
    parse = reader.parse
    if parse.neighbour_word(use.adverb, -1) == "and" and parse.tags[use.governor] == "VB":  # "can cut and still grow"
        return True
    lasts = clause.is_state or clause.is_progressive or clause.is_passive or clause.negation
    is_one_act = not lasts and (clause.is_past or clause.modal in ("will", "may", "might"))
    is_supposed = clause.modal in ("would", "should") and not lasts
    return is_finite(parse, use.governor) and (is_one_act or is_supposed)


def _expectation(reader: ClauseReader, use: Use) -> str | None:
    parse, clause = reader.parse, _read(reader, use)
    if clause is None:
        return None
    if parse.neighbour_word(use.adverb, -1) in ("may", "might", "could", "can", "will"):
        return sentence(clause.simple(is_past=False).but(is_perfect=True, negation="not"), "so far")
    if is_about_nobody(parse, clause):
        clause = clause.but(subject=_somebody(clause.subject))
    rest = clause.affirmed().rest
    clause = clause.but(negation="", rest=f"some {rest[3:]}" if rest.startswith("no ") else rest)
    return sentence(clause.with_verb("be", f"expected to {clause.infinitive}"), "at some point")


def _somebody(nobody: Subject) -> Subject:
    first, _, others = nobody.text.partition(" ")
    instead = {"nothing": "something", "nobody": "somebody", "anyone": "someone", "anything": "something"}
    instead["neither"] = "" if " nor " in others else "one"
    text = join(instead.get(first.lower(), "some"), others).replace("some one", "someone")
    text = text.replace(" nor any ", " or one ").replace(" nor ", " or ")
    return nobody._replace(text=text)


def _addition(reader: ClauseReader, use: Use) -> str | None:
    if statement := additions.first_of_two(reader, use.adverb) or additions.of_an_aside(reader, use.adverb):
        return statement
    clause = _read(reader, use, timeless=False)
    if clause is not None:
        return additions.statement_of(reader, use, clause)
    if (clause := _read_without_subject(reader, use)) is not None:
        return sentence("there is something else besides", clause.gerund)
    return additions.another_act(reader, use)


_STATEMENTS: dict[str, Callable[[ClauseReader, Use], str | None]] = {
    "addition": _addition,
    "continuation": _continuation,
    "expectation": _expectation,
    "repetition": _repetition,
}
