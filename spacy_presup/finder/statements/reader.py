"""The parse -> a Clause. It gives None where the parse cannot be trusted to make a sentence."""

from collections.abc import Collection, Mapping, Sequence
from types import MappingProxyType

from spacy_presup.finder import lexicon
from spacy_satire.core.parse import Parse

from .clause import Agreement, Clause, Subject
from .inflection import lemma_of
from .names import Names
from .phrases import is_whole, up_to_a_break, write
from .verb_groups import SUBJECTS, auxiliaries, find_subject, is_finite, read_verb_group

COMPLEMENTS = ("dobj", "dative", "attr", "acomp", "oprd", "prt", "xcomp", "ccomp", "agent")
_NEGATIONS = ("not", "n't", "never")
_ADJUNCTS = ("prep", "advmod", "npadvmod", "advcl")
_JOINED = ("cc", "conj", "parataxis")
_NONE: Mapping[int, str] = MappingProxyType({})
_CLITIC_VERBS = ("'m", "'re", "'ve", "'ll")
_SLURRED = ("gon", "got", "wan")  # as spaCy splits "gonna", "gotta" and "wanna"
_SHARES = ("some", "most", "all", "half", "more", "none", "any", "rest", "lot")
_LONG = 25  # tokens after a verb, past which its adjuncts are left out
_AGREEING_WORDS: dict[str, Agreement] = {"was": "singular", "were": "plural", "are": "plural", "'re": "plural"}


class ClauseReader:
    def __init__(self, parse: Parse, names: Names) -> None:
        self.parse, self.names = parse, names

    def read(
        self,
        verb: int,
        *,
        omit: Collection[int] = (),
        instead: Mapping[int, str] = _NONE,
        subject: Subject | None = None,
        timeless: bool = False,
        end: int | None = None,
    ) -> Clause | None:
        """`omit` are the heads of phrases to leave out, and `instead` has other words for some tokens.

        A `timeless` clause says nothing of when or why, so that it can be said of an earlier time. Its adjuncts stop
        at the token `end`.
        """
        parse = self.parse
        lemma = lemma_of(parse.lower[verb], parse.tags[verb]) if parse.tags[verb].startswith("VB") else None
        if lemma == "lie" and parse.lower[verb] == "lay" and parse.child(verb, ("dobj",)) is not None:
            lemma = "lay"
        left_out = {i for head in omit for i in range(*parse.subtrees[head])}
        after = self._after(verb, left_out, timeless, end)
        head = None if subject is not None else find_subject(parse, verb)
        before = [] if head is None else [i for i in self.noun_phrase(head, verb) if i not in left_out]
        if lemma is None or after is None or not (before or subject or self._is_order(verb)):
            return None
        after = [i for i in after if i not in before]
        verb_group = read_verb_group(parse, verb)
        if not instead and self._lacks_an_object(
            verb, after, lemma in lexicon.INCOMPLETE and not verb_group["is_passive"]
        ):
            return None
        words = self.names.for_tokens([*before, *after]) | dict(instead)
        if head is not None and before:
            subject = self._subject(head, before, words, verb)
        negation, adverbs = self._negation_and_adverbs(verb, left_out | set(before) | set(after), timeless)
        if parse.lower[verb] in _SLURRED and after[:1] == [verb + 1] and parse.tags[verb + 1] == "TO":
            words[verb + 1] = "to"
        rest = write(parse, after, words)
        return Clause(subject or Subject("you", "plural"), lemma, rest, adverbs, negation=negation, **verb_group)

    def subject(self, head: int, verb: int | None = None) -> Subject | None:
        """Any noun phrase, made a subject. If `verb` lies under it, it stops short of that verb's clause."""
        tokens = self.noun_phrase(head, verb)
        return self._subject(head, tokens, self.names.for_tokens(tokens), None) if tokens else None

    def text(self, tokens: Sequence[int]) -> str:
        return write(self.parse, tokens, self.names.for_tokens(tokens))

    def noun_phrase(self, head: int, verb: int | None = None) -> list[int]:
        """Its tokens, or none if it cannot stand as a statement's subject."""
        parse = self.parse
        start, end = parse.subtrees[head]
        if verb is not None and head < verb:
            clause = next((i for i in (verb, *parse.ancestors(verb)) if parse.heads[i] == head != i), None)
            end = min(end, verb if clause is None else parse.subtrees[clause][0])
        if start > 1 and parse.words[start - 1] == "-" and not parse.columns.spacy[start - 2 : start].any():
            start -= 2  # the parser has split a word such as "hip-hop"
        start = max(start, head - _LONG)
        tokens = up_to_a_break(parse, start, end)
        end = next((i for i in range(head, end) if self._joins_a_verb(i, head)), end)
        tokens = [i for i in tokens if i < end]
        if head not in tokens and "CC" not in parse.tags[start:head]:  # something set off comes first
            tokens = up_to_a_break(parse, parse.noun_phrase(head)[0], end)
        if parse.deps[head] == "poss":
            tokens = [i for i in tokens if parse.deps[i] != "case" or i < head]
        while tokens and tokens[0] != head and parse.lower[tokens[0]] in lexicon.CONNECTIVES:
            tokens = tokens[1:]
        if any(parse.lower[i] in _CLITIC_VERBS and parse.heads[i] == head for i in tokens):
            return []  # with a curly apostrophe, the parser may take "I'm" for a name
        is_nominal = not parse.tags[head].startswith(("W", "IN", "RB", "PRP$", "UH"))
        return tokens if is_nominal and head in tokens and is_whole(parse, tokens) else []

    def _joins_a_verb(self, i: int, noun: int) -> bool:
        parse = self.parse
        return parse.tags[i] == "CC" and parse.tags[i + 1 : i + 2] == ["VB"] and parse.tags[noun].startswith("NN")

    def _lacks_an_object(self, verb: int, after: Sequence[int], needs_one: bool) -> bool:
        """As "bought" does in "bought and sold houses", or "with" where the parser took its noun away."""
        parse = self.parse
        if after:
            last = after[-1]
            is_bare = parse.deps[last] == "prep" and parse.heads[last] == verb and not parse.children[last]
            return is_bare and parse.tags[last + 1 : last + 2] in (["NNP"], ["DT"])
        other = parse.child(verb, ("conj",))
        return needs_one or (other is not None and other - verb < 4 and parse.child(other, ("dobj",)) is not None)

    def _subject(self, head: int, tokens: list[int], words: Mapping[int, str], verb: int | None) -> Subject:
        text = write(self.parse, tokens, words)
        is_named = head in words and self.parse.child(head, ("conj",)) is None
        agreement = "I" if text in ("I", "me") else "singular" if is_named else self._agreement(head, verb)
        return Subject.from_words(text, agreement, head)

    def _agreement(self, head: int, verb: int | None) -> Agreement:
        """The writer's own verb shows it best."""
        parse = self.parse
        own_verb = parse.heads[head] if parse.deps[head] in SUBJECTS else None
        if parse.lower[head] in lexicon.PLURALS or parse.lower[parse.noun_phrase(head)[0]] in ("these", "those"):
            return "plural"
        if parse.lower[head - 1 : head + 1] == ["united", "states"] and parse.child(head, ("conj",)) is None:
            return "singular"
        if verb is not None and own_verb is not None and parse.lower[head] not in ("he", "she", "it"):
            first = [*auxiliaries(parse, own_verb), own_verb][0]
            if parse.lower[first] in _AGREEING_WORDS:
                return _AGREEING_WORDS[parse.lower[first]]
            if parse.tags[first] in ("VBZ", "VBP"):
                return "singular" if parse.tags[first] == "VBZ" else "plural"
        if parse.deps[head] == "expl" and (noun := parse.child(parse.heads[head], ("attr",))) is not None:
            head = noun
        if parse.lower[head] in _SHARES and (of := parse.child(head, ("prep",))) is not None:  # "some of the places"
            head = parse.child(of, ("pobj",)) or head
        is_one = parse.lower[head] == "one" or parse.ents[head] == "PERSON"
        is_plural = parse.tags[head] in ("NNS", "NNPS", "CD") and not is_one
        return "plural" if is_plural or parse.child(head, ("conj",)) is not None else "singular"

    def _is_order(self, verb: int) -> bool:
        """Whether it is an imperative, or shares its subject with one."""
        parse = self.parse
        while parse.deps[verb] in ("xcomp", "conj") and parse.child(parse.heads[verb], ("dobj", *SUBJECTS)) is None:
            verb = parse.heads[verb]
        is_bare = all(parse.lower[i] == "do" for i in auxiliaries(parse, verb)) and parse.child(verb, SUBJECTS) is None
        is_main = parse.deps[verb] == "ROOT" or (parse.deps[verb] == "ccomp" and verb < parse.heads[verb])
        return parse.tags[verb] == "VB" and is_bare and is_main

    def _after(self, verb: int, left_out: set[int], timeless: bool, end: int | None) -> list[int] | None:
        parse = self.parse
        stop, dropped, needed, fronted = parse.subtrees[verb][1], set(left_out), [], []
        for child in parse.children[verb]:
            dep, span = parse.deps[child], parse.subtrees[child]
            if child in left_out or not parse.is_word[child]:
                continue
            if child < verb:
                if not timeless and dep == "prep" and parse.lower[child] in lexicon.SETTINGS:
                    fronted += up_to_a_break(parse, *span)
            elif dep in _JOINED or (dep in _ADJUNCTS and span[0] - verb > _LONG):
                stop = min(stop, span[0])
            elif parse.lower[child] in _NEGATIONS or (dep in _ADJUNCTS and self._is_dropped(child, timeless, end)):
                dropped.update(range(*span))
            elif dep in COMPLEMENTS:
                needed.append(child)
        tokens = up_to_a_break(parse, verb + 1, stop)
        if any(i not in tokens for i in needed if i == needed[0] or parse.deps[i] in ("oprd", "acomp", "prt")):
            return None
        if timeless:
            dropped.update(i for top in tokens if self._is_inner_time(top) for i in range(*parse.subtrees[top]))
        tokens = [i for i in tokens if i not in dropped]
        return tokens + fronted if is_whole(parse, tokens) and is_whole(parse, fronted) else None

    def _is_dropped(self, adjunct: int, timeless: bool, end: int | None) -> bool:
        parse = self.parse
        if parse.lower[adjunct] in lexicon.CONNECTIVES and parse.deps[adjunct] == "advmod":
            return parse.lower[adjunct] != "so" or parse.heads[adjunct] != adjunct - 1  # "did so"
        is_clause = parse.deps[adjunct] == "advcl" and (is_finite(parse, adjunct) or parse.tags[adjunct] != "VB")
        return timeless and (is_clause or self._is_time(adjunct) or (end is not None and adjunct > end))

    def _is_inner_time(self, i: int) -> bool:
        """The parser hangs a clause's time on its last verb."""
        parse = self.parse
        return parse.deps[i] in _ADJUNCTS and parse.deps[parse.heads[i]] in ("xcomp", "acomp") and self._is_time(i)

    def _is_time(self, adjunct: int) -> bool:
        parse = self.parse
        noun = parse.child(adjunct, ("pobj",)) if parse.lower[adjunct] not in ("of", "about", "to", "with") else None
        head = adjunct if noun is None else noun
        is_dated = parse.ents[head] in ("DATE", "TIME") or parse.lower[head] in lexicon.TIME_WORDS
        return is_dated or parse.lower[adjunct] in lexicon.TIME_LINKS

    def _negation_and_adverbs(self, verb: int, taken: set[int], timeless: bool) -> tuple[str, str]:
        parse, negation, adverbs = self.parse, "", list[int]()
        subject = parse.child(verb, SUBJECTS)
        after_auxiliaries = [i + 1 for i in auxiliaries(parse, verb) if parse.lower[i + 1] in _NEGATIONS]
        for child in sorted({*parse.children[verb], *after_auxiliaries}):
            word = parse.lower[child]
            if child in taken or (parse.neighbour_word(child, 1) in ("only", "just") and word == "not"):
                continue
            if word in _NEGATIONS:
                negation = "never" if word == "never" else "not"
                adverbs = []  # "simply does not" is not "does not simply"
            elif parse.deps[child] in ("advmod", "neg") and (subject or -1) < child < verb and verb - child < 5:
                is_dropped = word in lexicon.CONNECTIVES or (timeless and word in lexicon.TIME_WORDS)
                if not (is_dropped or parse.tags[child] == "WRB" or parse.neighbour_word(child, 1) == ","):
                    adverbs += range(*parse.subtrees[child])
        return negation, write(parse, adverbs, _NONE)
