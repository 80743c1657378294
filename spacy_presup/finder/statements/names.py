"""The names that a statement puts for pronouns. Where the graph may be wrong, the pronoun stays."""

from bisect import bisect_left
from collections.abc import Sequence
from functools import cached_property

from spacy_satire.core.parse import Parse
from spacy_satire.nrg.graph import EntityVertex

_THIRD_PERSON = frozenset(["he", "him", "his", "she", "her"])
_FIRST_PERSON = frozenset(["i", "me", "my", "myself"])
_MAX_DISTANCE = 150  # tokens between a pronoun and the name that it stands for


class Names:
    def __init__(self, parse: Parse, entities: Sequence[EntityVertex]) -> None:
        self._parse, self.entities = parse, entities

    @cached_property
    def entity_at(self) -> dict[int, int]:
        """By the last token of each mention."""
        return {end - 1: number for number, entity in enumerate(self.entities) for _, end in entity.mentions}

    @cached_property
    def _namings(self) -> list[int]:
        """The last token of each mention that gives a person's name, in order."""
        tags = self._parse.tags
        return sorted(i for i in self.entity_at if tags[i].startswith("NNP") and self._named_person(i) is not None)

    def for_tokens(self, tokens: Sequence[int]) -> dict[int, str]:
        """What to write in place of some of a statement's tokens. Each person is named once, where they first come."""
        parse, names, seen = self._parse, {}, set[int]()
        # A second "I" would need its own verb changed.
        keeps_first_person = any(parse.lower[i] in ("i", "myself") for i in tokens[1:])
        for i in tokens:
            number = self._named_person(i)
            if number is None:
                continue
            word, name = parse.lower[i], self.entities[number].name
            if len(name) < 2 or len(set(name.split())) < len(name.split()):  # an initial, or a caption's echo
                continue
            if word in _FIRST_PERSON:
                is_replaced = not keeps_first_person
            else:
                is_replaced = word in _THIRD_PERSON and number not in seen and self._is_sure(i, tokens)
            if is_replaced:
                names[i] = f"{name}'s" if parse.tags[i] == "PRP$" else name
            seen.add(number)
        return names

    def _named_person(self, i: int) -> int | None:
        number = self.entity_at.get(i)
        if number is None or self.entities[number].kind != "person" or not self.entities[number].is_named:
            return None
        return number

    def _is_sure(self, pronoun: int, tokens: Sequence[int]) -> bool:
        """Whether nobody else has been named since its person was last named as a subject, or twice running."""
        later = (i for i in tokens if i > pronoun and self._parse.tags[i].startswith("NNP"))
        if any(self.entity_at.get(i) == self.entity_at[pronoun] for i in later):  # in "he blamed Lee", he is not Lee
            return False
        end = bisect_left(self._namings, pronoun)
        recent = [i for i in self._namings[max(0, end - 2) : end] if pronoun - i < _MAX_DISTANCE]
        is_same = [self.entity_at[i] == self.entity_at[pronoun] for i in recent]
        return bool(recent) and is_same[-1] and (all(is_same) or self._parse.deps[recent[-1]].startswith("nsubj"))
