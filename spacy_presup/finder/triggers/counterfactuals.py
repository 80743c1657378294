""" "If Lee had left, we would have won", "I wish she had left": she did not leave."""

from spacy_presup.finder.statements.clause import Clause, sentence
from spacy_presup.finder.statements.reader import ClauseReader
from spacy_presup.finder.statements.verb_groups import auxiliaries, is_finite, is_past, modal_of
from spacy_satire.core.parse import Parse

from .trigger import Trigger, has_own_subject, is_about_nobody, verb_at

WORDS = frozenset(["if", "had", "wish", "wishes", "wished"])

_UNREAL = ("would", "could", "might")


def find(reader: ClauseReader, i: int) -> Trigger | None:
    parse = reader.parse
    is_wish = parse.lower[i].startswith("wish")
    verb = _wished(parse, i) if is_wish else _supposed(parse, i)
    if verb is None or not has_own_subject(parse, verb):
        return None
    omit = [j for j in parse.children[verb] if parse.lower[j] in ("only", "just", "ever", "really", "actually")]
    clause = reader.read(verb, omit=omit)
    if clause is None or is_about_nobody(parse, clause):
        return None
    if clause.verb == "be" and clause.rest.startswith(("to ", "for ")):  # "if she were to go", "if it weren't for her"
        return None
    if "were" in parse.lower[i : verb + 1] and clause.subject.head is not None:  # it does not show the number
        clause = clause.but(subject=reader.subject(clause.subject.head) or clause.subject)
    if not is_wish and not _is_unreal(parse, verb, clause):
        return None
    return Trigger((i, i + 1), "counterfactual", i if is_wish else parse.heads[verb], verb, sentence(_actual(clause)))


def _wished(parse: Parse, i: int) -> int | None:
    verb = parse.child(i, ("ccomp",)) if verb_at(parse, i) else None
    if verb is None or verb < i or not is_finite(parse, verb):
        return None
    return verb if modal_of(parse, verb) == "could" or is_past(parse, verb) else None


def _supposed(parse: Parse, i: int) -> int | None:
    verb = parse.heads[i]
    if verb < i or parse.deps[verb] not in ("advcl", "ccomp") or parse.neighbour_word(i, -1) in ("as", "even"):
        return None
    if parse.lower[i] == "if":
        return verb if parse.deps[verb] == "advcl" else None
    subject = parse.child(verb, ("nsubj", "nsubjpass", "expl"))
    return verb if parse.deps[i] == "aux" and subject is not None and i < subject else None  # "Had she left"


def _is_unreal(parse: Parse, verb: int, clause: Clause) -> bool:
    """ "If she left, we would win" leaves open whether she will."""
    main = parse.heads[verb]
    if modal_of(parse, main) not in _UNREAL or not clause.is_past or clause.modal:
        return False
    is_over = any(parse.lower[i] in ("have", "'ve") for i in auxiliaries(parse, main))
    if clause.is_perfect:
        return is_over or not is_past(parse, parse.heads[main])
    is_left_open = clause.subject.text in ("you", "that") or clause.rest in ("true", "so", "clear", "the case")
    return parse.lower[verb] == "were" and not is_left_open


def _actual(clause: Clause) -> Clause:
    """The other polarity, and one step less far in the past."""
    modal = "can" if clause.modal == "could" and not clause.is_perfect else clause.modal
    actual = clause.but(is_past=clause.is_perfect, is_perfect=bool(modal) and clause.is_perfect, modal=modal)
    return actual.affirmed() if clause.negation else actual.but(negation="not")
