import random

import pytest

from spacy_satire.nrg.speakers.variants import Variant, merge_variants


def groups(names, kind="person", fixed=()):
    merged = merge_variants({Variant(name, kind): 1 for name in names}, fixed)
    return {frozenset(n for n in names if merged[n] == speaker) for speaker in merged.values()}


TOGETHER = [
    ["Hillary Rodham Clinton", "Hillary Clinton", "Clinton", "CLINTON"],
    ["José Almirón", "Jose Almiron"],
    ["Robert Hale", "Bob Hale", "Robert J. Hale"],
    ["Maarten van Drell", "van Drell"],
    ["Maria Ortega Salinas", "Maria Ortega"],
    ["Xi Meilin", "Xi"],
]
APART = [
    ["Ann Reed", "Tom Reed", "Reed"],
    ["George W. Bush", "George H.W. Bush", "George Bush"],
    ["Donald Vance", "Donald Vance Jr."],
    ["Paul Lee", "Paula Lee", "P. Lee"],
    ["Christopher Moss", "Christine Moss", "Chris Moss"],
]


@pytest.mark.parametrize("seed", range(5))
def test_people_in_any_order(seed):
    names = [name for group in (*TOGETHER, *APART) for name in group]
    random.Random(seed).shuffle(names)
    assert groups(names) == {*map(frozenset, TOGETHER), *(frozenset([name]) for group in APART for name in group)}


def test_organisations():
    together = [["Federal Bureau of Investigation", "FBI", "F.B.I."], ["Norvane Motors Inc.", "Norvane"]]
    apart = ["New York Times", "Times", "Crane campaign", "Crane"]
    names = [*together[0], *together[1], *apart]
    assert groups(names, "organisation") == {*map(frozenset, together), *(frozenset([name]) for name in apart)}


def test_the_users_own_names_are_kept_and_stay_apart():
    assert len(groups(["Bob Hale", "Robert Hale"], fixed=["Bob Hale", "Robert Hale"])) == 2
    uses = {Variant("Robert Hale", "person"): 9, Variant("Bob Hale", "person"): 1}
    assert merge_variants(uses)["Bob Hale"].name == "Robert Hale"
    assert merge_variants(uses, ["Bob Hale"])["Robert Hale"].name == "Bob Hale"
