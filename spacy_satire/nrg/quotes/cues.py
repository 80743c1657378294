"""The words that can attribute speech, and who does their saying."""

from collections.abc import Sequence
from functools import cached_property
from itertools import islice

from spacy_satire.core import speech_verbs
from spacy_satire.core.boilerplate import find_boilerplate
from spacy_satire.core.parse import Parse
from spacy_satire.core.words import read_word_list
from spacy_satire.nrg.people import lexicon as person_words
from spacy_satire.nrg.people.appositions import name_after
from spacy_satire.nrg.people.mentions import Kind, Mention
from spacy_satire.nrg.roles import lexicon as role_words
from spacy_satire.nrg.roles.propositions import Proposition

from .speech import Attribution
from .unsaid import is_unsaid

SPEECH_NOUNS = frozenset(read_word_list(__file__, "speech_nouns.txt"))
FINITE_TAGS = ("VBD", "VBZ", "VBP", "MD")
_CITING = ("quoted", "quotes", "quoting", "cited", "cites", "citing")
_OVERHEARD = ("quoted", "cited", "heard", "overheard", "recorded", "filmed", "caught", "reported")  # "was heard saying"
_LEAVES_PHRASE = frozenset("after before when while as about during referring adding noting according".split())
_REACH = 20  # tokens


class Cues:
    def __init__(
        self, parse: Parse, propositions: dict[int, Proposition], mentions: list[Mention], quoted: Sequence[bool]
    ) -> None:
        """`quoted` says of each token whether it is inside a quotation."""
        self.parse = parse
        self.propositions = propositions
        self.quoted = quoted
        sure = [mention for mention in mentions if mention.is_sure]
        self.people = {mention.head for mention in sure}
        # By token, the head of the widest mention that it is in: "Lee's wife" for "Lee".
        by_width = sorted(sure, key=lambda mention: mention.span[1] - mention.span[0])
        self.mention_at = {i: m.head for m in by_width for i in range(*m.span)}
        self.name_starting_at = {m.span[0]: m for m in sure if m.kind is Kind.NAME}
        self.name_at = {i: m for m in self.name_starting_at.values() for i in range(m.name[0], m.span[1])}

    @cached_property
    def all(self) -> list[Attribution]:
        """In order, every word outside the quotes that could attribute something, with its source."""
        found = (
            self.at(i)
            for i, word in enumerate(self.parse.lower)
            if (i in self.propositions or word in SPEECH_NOUNS or word == "according") and not self.quoted[i]
        )
        return [cue for cue in found if cue is not None]

    def at(self, cue: int) -> Attribution | None:
        """None if it has no source, or if nothing was said."""
        parse = self.parse
        if parse.lower[cue] == "according":
            link = parse.neighbour(cue, 1)
            source = None if link is None else parse.child(link, ("pobj",))
        elif cue in self.propositions:
            is_cue = parse.lower[cue] not in speech_verbs.HEARING and not is_unsaid(parse, self.propositions, cue)
            source = self.sayer(cue) if is_cue else None
        else:
            source = self._owner(cue)
        return None if source is None or source in self._boilerplate else Attribution(cue, self.as_named(source))

    @cached_property
    def _boilerplate(self) -> set[int]:
        """The parser can take a dateline's agency for the first sentence's subject."""
        return {i for chars in find_boilerplate(self.parse.text) for i in range(*self.parse.offsets.tokens(*chars))}

    def _owner(self, noun: int) -> int | None:
        """ "Lee's remark", "a statement from Lee"."""
        parse = self.parse
        owner, link = parse.child(noun, ("poss", "compound")), parse.child(noun, ("prep",))
        if owner is None and link is not None and parse.lower[link] in ("by", "from"):
            return parse.child(link, ("pobj",))
        return owner

    def as_named(self, source: int) -> int:
        """The name that a source is part of, or that follows it: "a lawyer for Tom Ansell, Joan Cray"."""
        parse = self.parse
        if source in self.name_at:
            return self.name_at[source].head
        if parse.tags[source] in ("NNS", "NNPS", "PRP"):
            return source
        name = self.name_starting_at.get(source + 1) if parse.tags[source].startswith("NN") else None
        name = name or name_after(parse, source, self.name_starting_at)
        if name is None and parse.deps[source] == "appos":  # "Gary Hart, the Democrat who"
            name = self.name_at.get(parse.heads[source]) if parse.heads[source] < source else None
        return source if name is None or self.quoted[name.head] else name.head

    def sayer(self, verb: int) -> int | None:
        """Who does the saying. One who "was told" does not, and one who "was quoted" does."""
        parse, proposition = self.parse, self.propositions.get(verb)
        if proposition is None:
            return None
        word = parse.lower[verb]
        if (cited := self._cited(verb)) is not None:
            return cited
        if parse.tags[verb] == "VBG" and parse.deps[verb] in ("advcl", "xcomp", "acl") and self._dangles(verb):
            return self._subject_of_main_clause(verb)
        if word in role_words.UNACCUSATIVE or (proposition.passive and word in _OVERHEARD):
            agents = proposition.subjects
        elif proposition.passive or word not in speech_verbs.DIRECT:
            agents = [role.head for role in proposition.roles if role.label == "A0"]
        else:
            agents = proposition.subjects
        agent = next((i for i in agents if not self.quoted[i]), None)
        if word in speech_verbs.DIRECT and not proposition.passive and (agent is None or parse.tags[agent][:2] == "VB"):
            return self._name_before(verb)
        return agent if agent is None else self._nearest_person(verb, agent)

    def _nearest_person(self, verb: int, agent: int) -> int:
        """The parser hangs "who" on the nearest noun, as in "an employee of the firm who asked"."""
        parse, pronoun = self.parse, relative_subject(self.parse, Attribution(verb, agent))
        if pronoun is None or parse.lower[pronoun] != "who" or agent in self.people:
            return agent
        return next((i for i in islice(parse.ancestors(agent), 4) if i in self.people), agent)

    def _name_before(self, verb: int) -> int | None:
        """For when the parser finds no subject in a long sentence."""
        last = verb - 1 - (self.parse.words[verb - 1] == ",")
        is_finite = self.parse.tags[verb] in ("VBD", "VBZ")
        return self.name_at[last].head if is_finite and last in self.name_at and not self.quoted[last] else None

    def first_free_name(self, words: list[int]) -> int | None:
        """In a tag's noun phrase, the first name that is nobody's owner, modifier or object: "Lee's wife, Susan"."""
        parse = self.parse
        for i in words[:_REACH]:
            if name := self.name_starting_at.get(i):
                if self._stands_alone(name):
                    return name.head
            elif parse.tags[i] in (*FINITE_TAGS, "PRP", "WP", "WDT", "WRB") or parse.lower[i] in _LEAVES_PHRASE:
                return None
        return None

    def _stands_alone(self, name: Mention) -> bool:
        parse = self.parse
        before, after = parse.neighbour(name.span[0], -1), parse.neighbour(name.span[1] - 1, 1)
        if before is not None and parse.tags[before] in ("IN", "TO"):
            return False
        if after is None or parse.lower[after] in speech_verbs.DIRECT:
            return True
        is_noun = parse.tags[after] in ("NN", "NNS") or person_words.person_noun(parse.words[after]) is not None
        return not is_noun and parse.lower[after] not in ("'s", "'", "-")

    def _cited(self, verb: int) -> int | None:
        """Lee, for either verb of "the agency quoted Lee as saying"."""
        parse = self.parse
        if parse.lower[verb] in _CITING:
            after = range(verb + 1, min(verb + _REACH, len(parse) - 1))
            end = next((i for i in after if parse.lower[i] == "as" and parse.tags[i + 1] == "VBG"), None)
            start: int | None = verb
        elif verb > 1 and parse.lower[verb - 1] == "as" and parse.tags[verb] == "VBG":
            end = verb - 1
            start = next((i for i in range(end - 1, -1, -1)[:_REACH] if parse.lower[i] in _CITING), None)
        else:
            return None
        if start is None or end is None or start not in self.propositions:
            return None
        if self.propositions[start].passive:
            return next(iter(self.propositions[start].subjects), None)
        cited = parse.child(start, ("dobj",))
        return (
            next((self.mention_at[i] for i in range(start, end) if i in self.mention_at), None)
            if cited is None
            else cited
        )

    def _dangles(self, verb: int) -> bool:
        parse = self.parse
        is_set_off = parse.neighbour_word(verb, -1) in (",", '"', "”")
        return is_set_off and parse.lower[verb] in speech_verbs.DIRECT and parse.child(verb, ("nsubj",)) is None

    def _subject_of_main_clause(self, participle: int) -> int | None:
        """For ", saying that". The parser hangs it on the nearest verb, but it goes with the main one."""
        parse = self.parse
        above = [i for i in islice(parse.ancestors(participle), _REACH) if i in self.propositions]
        subjects = [s for verb in reversed(above) for s in self.propositions[verb].subjects[:1] if not self.quoted[s]]
        own = [s for s in self.propositions[participle].subjects if not self.quoted[s]]
        if above and self.propositions[above[-1]].passive:
            return next(iter(own), None)
        return next(iter([*subjects, *own]), None)

    def only_hears(self, verb: int) -> bool:
        """ "Lee heard", "Lee was told"."""
        word, proposition = self.parse.lower[verb], self.propositions.get(verb)
        if proposition is not None and proposition.passive:
            return word in speech_verbs.ADDRESSING and self.sayer(verb) is None
        return proposition is not None and word in speech_verbs.HEARING


def relative_subject(parse: Parse, attribution: Attribution) -> int | None:
    """The "who" of "Lee, who said", which is the word that speaks, as "she" would be."""
    cue = attribution.cue
    subject = None if cue is None or parse.deps[cue] != "relcl" else parse.child(cue, ("nsubj",))
    return subject if subject is not None and parse.lower[subject] in ("who", "which", "that") else None
