"""The graph, on the paper's two examples and on one sentence for each rule."""

import pytest

SATIRE = (
    "Vice President Joe Biden suddenly barged in, asking if anyone could “hook [him] up with a Dixie cup” of "
    "their urine. “C’mon, you gotta help me get some clean whiz. Shinseki, Donovan, I’m looking in your "
    "direction” said Biden."
)
REAL = (
    "“Do you want to hit this?” a man asked President Barack Obama in a bar in Denver Tuesday night. The "
    "president laughed but didn’t indulge. It wasn’t the only time Obama was offered weed on his night out."
)


def predicate(graph, verb):
    return next(p for p in graph.predicates if p.token.text == verb)


def roles(graph, verb):
    """Each argument as its role and its entity's name, or else its text."""
    return [(a.role, a.entity.name if a.entity else a.span.text) for a in predicate(graph, verb).arguments]


def chains(graph):
    return {entity.name: [mention.text for mention in entity.mentions] for entity in graph.entities}


def test_the_papers_satire_example(graph_nlp):
    graph = graph_nlp(SATIRE)._.nrg
    assert chains(graph)["Joe Biden"] == ["Vice President Joe Biden", "him", "me", "I", "Biden"]
    assert roles(graph, "barged") == [("A0", "Joe Biden"), ("MNR", "suddenly")]
    assert ("A0", "Joe Biden") in roles(graph, "asking")
    quote = graph.quotes[-1]
    assert quote.text.startswith("C’mon") and quote.text.endswith("your direction")
    assert (quote.cue.text, quote.source.text, quote.speaker.name) == ("said", "Biden", "Joe Biden")


def test_the_papers_real_example(graph_nlp):
    graph = graph_nlp(REAL)._.nrg
    assert chains(graph) == {
        "a man": ["a man"],
        "Barack Obama": ["President Barack Obama", "The president", "Obama", "his"],
    }
    assert [(q.text, q.speaker.name) for q in graph.quotes] == [("Do you want to hit this?", "a man")]
    assert roles(graph, "asked") == [
        ("A0", "a man"),
        ("A2", "Barack Obama"),
        ("LOC", "in a bar in Denver"),
        ("TMP", "Tuesday night"),
    ]
    assert roles(graph, "laughed") == roles(graph, "indulge") == [("A0", "Barack Obama")]
    assert (predicate(graph, "laughed").negated, predicate(graph, "indulge").negated) == (False, True)


@pytest.mark.parametrize(
    ("text", "verb", "expected"),
    [
        ("Refunds come in a matter of days.", "come", [("A1", "Refunds"), ("TMP", "in a matter of days")]),
        ("Anna Kemp tried to sell the farm.", "sell", [("A0", "Anna Kemp"), ("A1", "the farm")]),
        ("Anna Kemp persuaded the mayor to resign.", "resign", [("A0", "the mayor")]),
        ("Anna Kemp promised the mayor to resign.", "resign", [("A0", "Anna Kemp")]),
        ("Anna Kemp left without paying the bill.", "paying", [("A0", "Anna Kemp"), ("A1", "the bill")]),
        (
            "The nurse who found the wallet got a reward.",
            "found",
            [("A0", "The nurse"), ("A1", "the wallet")],
        ),
        ("The lawyer that Anna Kemp hired has quit.", "hired", [("A1", "The lawyer"), ("A0", "Anna Kemp")]),
        ("A driver arrested by police was released.", "arrested", [("A1", "A driver"), ("A0", "police")]),
        ("The driver was stopped and searched.", "searched", [("A1", "The driver")]),
        ("Anna Kemp and Tom Reed resigned.", "resigned", [("A0", "Anna Kemp"), ("A0", "Tom Reed")]),
        (
            "Anna Kemp gave the boy a book.",
            "gave",
            [("A0", "Anna Kemp"), ("A2", "the boy"), ("A1", "a book")],
        ),
        (
            "Prices fell sharply last year.",
            "fell",
            [("A1", "Prices"), ("MNR", "sharply"), ("TMP", "last year")],
        ),
    ],
)
def test_roles(graph_nlp, text, verb, expected):
    assert roles(graph_nlp(text)._.nrg, verb) == expected


@pytest.mark.parametrize(
    ("text", "verb", "negated"),
    [
        ("The mayor never answered.", "answered", True),
        ("The mayor won’t answer.", "answer", True),
        ("No officials attended.", "attended", True),
        ("The mayor did not eat or drink.", "drink", True),
        ("The mayor did not stay but waved.", "waved", False),
        ("The mayor not only sang but danced.", "sang", False),
    ],
)
def test_negation(graph_nlp, text, verb, negated):
    assert predicate(graph_nlp(text)._.nrg, verb).negated is negated


def test_groups_and_unnamed_people_are_entities_and_things_are_not(graph_nlp):
    graph = graph_nlp("Voters blamed the company and its checklist. A dentist in Ohio defended the officials.")._.nrg
    assert list(chains(graph)) == ["Voters", "A dentist", "the officials"]


def test_an_entity_has_its_fullest_name_even_when_the_surname_comes_first(graph_nlp):
    graph = graph_nlp("Mr. Reed has resigned. The bank paid Thomas Reed, and he left.")._.nrg
    assert chains(graph) == {"Thomas Reed": ["Mr. Reed", "Thomas Reed", "he"]}


def test_plurals_of_things_are_not_people(graph_nlp):
    assert chains(graph_nlp("The bombs, the thoughts and the specimens alarmed the firemen.")._.nrg) == {
        "the firemen": ["the firemen"]
    }


def test_a_headline_does_not_run_into_the_first_sentence(graph_nlp):
    graph = graph_nlp("Senator quits race, endorses Reed\n\nAnna Kemp announced Thursday that she will quit.")._.nrg
    assert not any("\n" in mention.text for entity in graph.entities for mention in entity.mentions)
    assert not any("\n" in argument.span.text for p in graph.predicates for argument in p.arguments)


def test_a_pronoun_can_come_before_its_name(graph_nlp):
    graph = graph_nlp("After losing her seat, Kemp returned to teaching.")._.nrg
    assert chains(graph) == {"Kemp": ["her", "Kemp"]}
