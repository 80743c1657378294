"""Who is given each quote, on one short text for each kind of fault. The names are invented."""

import random

import pytest


def said(quotes):
    return [(quote.text, quote.speaker and quote.speaker.name) for quote in quotes]


@pytest.mark.parametrize(
    ("text", "speakers"),
    [
        (
            'Tobias Wrenn replied: "I have read it twice."\n\n"Dmitri Valko is no friend to this country," he added.',
            ["Tobias Wrenn", "Tobias Wrenn"],
        ),
        ('Envoy Caleb Finch left the talks early. "I think Norway expected far too much," he said.', ["Caleb Finch"]),
        ('Bill Ward and Helen Ward arrived. "I am proud of Helen," Ward said.', ["Bill Ward"]),
        ('Nora Quill rejects the mayor\'s description of her as a "reckless little amateur."', ["the mayor"]),
        ('Her friends cheered as she held up a sign that read: "First Day of Summer."', [None]),
        ('"You are under arrest," Mark Dolan was told.', [None]),
        ('"Nobody should expect a deal," former Ambassador to Norway Caleb Finch told the Courier.', ["Caleb Finch"]),
        ('The ambassador to Ukraine Bill Tarrow testified. "I was alarmed," Tarrow said.', ["Bill Tarrow"]),
        ('"The minister has lost the room," says this anonymous source.', ["this anonymous source"]),
        ('Rep. Dana Van Orden spoke on Sunday. "The bill is dead," Van Orden said.', ["Dana Van Orden"]),
        ('Ahmed al-Masri agreed. "It is true," al-Masri said.', ["Ahmed al-Masri"]),
        (
            'Treasury Secretary Alma Voss testified on Monday. The finance chief said, "Growth will be slow."',
            ["Alma Voss"],
        ),
        ('As His Holiness, Pope Adrian, has said, peace is a matter of "many patient years."', ["Adrian"]),
        ('Related: Senate Brandt Says No. "We will pass it," Brandt said.', ["Brandt"]),
        ('Sen. Ann Lee Ann Marie LeeSenate passes bill MORE agreed. "We will pass it," Lee said.', ["Ann Lee"]),
        ('"This fight is not over," said Sen. Alma Voss, a backer of the "fairness clause," on Monday.', ["Alma Voss"]),
        ('"The vote is tomorrow.\n\n"We expect to win," Ann Lee said.', ["Ann Lee", "Ann Lee"]),
        ('Singer Kay Perrin is back. The insider admits that the singer "could not cut him off."', ["The insider"]),
        (
            '"They move," a source said. "They were seen."\nBritons Paul Wells, Ian Mann and\nDirk Hart were held.',
            ["a source", "a source"],
        ),
        (
            'Philippine President Fidel Roxas on Wednesday, brushed it aside. "That is all," Roxas said.',
            ["Fidel Roxas"],
        ),
        ('Image caption Carla Miller Image copyright AFP\n\n"I wrote it all down," Miller said.', ["Carla Miller"]),
        ('North Korea said it would "never give up its weapons."', [None]),
        ('Hilda Crane flew home. "This is false," the Crane campaign said.', ["Crane campaign"]),
        ('Halden Bank will close ten branches. "We have no choice," the bank said.', ["Halden Bank"]),
        ('"We will not sign it," Suriname said.', [None]),
    ],
)
def test_direct_speech(graph_nlp, text, speakers):
    assert [name for _, name in said(graph_nlp(text)._.nrg.quotes)] == speakers


@pytest.mark.parametrize(
    "text",
    [
        'Senator Alma Voss never said "I will raise your taxes."',
        "Senator Alma Voss did not say that the plant would close.",
        'Senator Alma Voss denied saying "the voters are fools and always were."',
        "Rita Moss denied that she had taken the money.",
        "Rita Moss refused to say that she would resign.",
        'If Rita Moss had said "I will resign," the crisis would have ended.',
        'Rita Moss could say "I was wrong about the bridge."',
        "Ann Tolley heard that the school would close.",
        "He remembers the night when he and his brothers were put on a bus, and told they were moving to another town.",
        'He wore a "Make the harbour great again" hat.',
        "Ingredients: flour, eggs and milk.\nMethod: Mix them well.\nNote: Serve warm.",
        "UPDATE: The road has reopened.\nCORRECTION: An earlier version misnamed the road.",
    ],
)
def test_nobody_is_given_words_that_they_did_not_say(graph_nlp, text):
    graph = graph_nlp(text)._.nrg
    assert (graph.quotes, graph.indirect_quotes) == ([], [])


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        (
            "VOSS: We will cut the tax again.\nFINCH: You still have no plan.",
            [("We will cut the tax again.", "VOSS"), ("You still have no plan.", "FINCH")],
        ),
        (
            "MODERATOR: Your answer?\n\nVOSS: I will.\n\nIn May.\n\n(APPLAUSE)\n\nFINCH: No.\n\nVOSS: Yes.",
            [
                ("Your answer?", "MODERATOR"),
                ("I will.", "VOSS"),
                ("In May.", "VOSS"),
                ("No.", "FINCH"),
                ("Yes.", "VOSS"),
            ],
        ),
        (
            "Q: Why?\nAnn Lee: Money.\nQ: Only that?\nAnn Lee: Yes.",
            [("Why?", None), ("Money.", "Ann Lee"), ("Only that?", None), ("Yes.", "Ann Lee")],
        ),
        (
            "VOSS: Yes.\nFINCH: No.\nVOSS: Yes.\nFINCH: No.\nVOICES: We want an answer.",
            [("Yes.", "VOSS"), ("No.", "FINCH"), ("Yes.", "VOSS"), ("No.", "FINCH")],
        ),
        (
            "They argued.\n\nAlma Voss: We will cut it.\n\nCaleb Finch: You will not.\n\nThe hall then emptied.",
            [("We will cut it.", "Alma Voss"), ("You will not.", "Caleb Finch")],
        ),
        (
            "Senator Alma Voss wrote in a letter:\n\nWe will oppose any such bill.\n\nThe mayor has not replied.",
            [("We will oppose any such bill.", "Alma Voss")],
        ),
        (
            "Ann Lee wrote:\n\n> We will not close it.\n>\n> Nor will we sell it.\n\nShe later resigned.",
            [("We will not close it.", "Ann Lee"), ("Nor will we sell it.", "Ann Lee")],
        ),
        (
            "The sea gives nothing back.\n— Henry Maddox\n\nThe harbour was quiet on Monday.",
            [("The sea gives nothing back.", "Henry Maddox")],
        ),
        (
            "Fans were angry.\n\nThis is a sad day for us. — Ann Lee (@annlee) May 1, 2020",
            [("This is a sad day for us.", "Ann Lee")],
        ),
        ("Mayor Ann Lee said three things would change:\n\nThe buses will run later, and fares will fall.", []),
        ('As they said in the film "Road to the Harbor," "Nobody sails for free."', [("Nobody sails for free.", None)]),
    ],
)
def test_which_words_are_quotes(graph_nlp, text, expected):
    assert said(graph_nlp(text)._.nrg.quotes) == expected


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        (
            "Rep. Alma Voss pointed out that nobody had been charged. Many critics charge that the mayor lied.",
            [("nobody had been charged", "Alma Voss"), ("the mayor lied", "Many critics")],
        ),
        (
            "The mayor complained about the filter, where readers see little, saying the practice was unfair.",
            [("about the filter, where readers see little", "The mayor"), ("the practice was unfair", "The mayor")],
        ),
        ("Ann Lee went on to say that the road is shut.", [("the road is shut", "Ann Lee")]),
        ("Wisconsin said the count was final.", [("the count was final", None)]),
        ('Tom Vance came. "We will rebuild," he told neighbours, the Courier reported.', []),
        ('"Talks will resume," the agency quoted Ivan Petrov as saying.', []),
    ],
)
def test_reported_speech(graph_nlp, text, expected):
    assert said(graph_nlp(text)._.nrg.indirect_quotes) == expected


def test_a_partial_quote_is_linked_to_the_speech_that_holds_it(graph_nlp):
    graph = graph_nlp('Alma Voss said the vote was "a disgrace to this chamber." "I will fight it," she said.')._.nrg
    assert [quote.part_of for quote in graph.quotes] == [graph.indirect_quotes[0], None]
    assert [quote["part_of"] for quote in graph.to_json()["quotes"]] == [0, None]


def test_people_who_speak_together_are_a_group(graph_nlp):
    (quote,) = graph_nlp("Senators Alma Voss, Caleb Finch and Ivo Brandt confirmed they will go.")._.nrg.indirect_quotes
    assert (quote.speaker.name, quote.speaker.kind) == ("Alma Voss, Caleb Finch and Ivo Brandt", "group")
    assert [member.name for member in quote.speaker.members] == ["Alma Voss", "Caleb Finch", "Ivo Brandt"]


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        (
            "Tobias Wrenn received two Bronze Stars and a Purple Heart. Police say a nerve agent was found.",
            [("Tobias Wrenn", "person", True), ("Police", "group", False)],
        ),
        (
            "A retired four-star Army general said that he thinks the plan will fail.",
            [("A retired four-star Army general", "person", False)],
        ),
        (
            'Halden Bank rose. "We have recalled every unit," Norvane Motors said.',
            [("Norvane Motors", "organisation", True)],
        ),
    ],
)
def test_kinds_of_entity(graph_nlp, text, expected):
    assert [(e.name, e.kind, e.is_named) for e in graph_nlp(text)._.nrg.entities] == expected


def test_the_i_of_a_speech_can_be_named(graph_nlp):
    doc = graph_nlp.make_doc('I believe that taxes must fall. "I agree with that," Tom Reed said.')
    doc.user_data["speaker"] = "Alma Voss"
    graph = graph_nlp(doc)._.nrg
    assert said([*graph.indirect_quotes, *graph.quotes]) == [
        ("taxes must fall", "Alma Voss"),
        ("I agree with that,", "Tom Reed"),
    ]


def test_any_jumble_of_speech_gives_a_whole_graph(graph_nlp):
    parts = [
        '"',
        "“",
        "”",
        '""',
        ",",
        ".",
        ":",
        "—",
        "-",
        "\n",
        "\n\n",
        "\n> ",
        "(",
        ")",
        " (@ann) May 1",
        "\nVOSS: ",
        "\nQ: ",
    ]
    parts += [
        f" {words}" for words in "Ann Lee|Lee|van|Jr.|Mr.|and|he|I|it|said|told|as saying|quoted|not|that".split("|")
    ]
    parts += [
        f" {words}" for words in "according to|the company|Norvane Motors|the mayor|we will win|known as".split("|")
    ]
    rng = random.Random(0)
    for doc in graph_nlp.pipe("".join(rng.choices(parts, k=rng.randint(1, 30))) for _ in range(400)):
        graph = doc._.nrg
        graph.to_json()
        assert all(entity.name and entity.mentions for entity in graph.entities), doc.text
        assert all(quote.text.strip() for quote in (*graph.quotes, *graph.indirect_quotes)), doc.text
        assert all(a.end_char <= b.start_char for a, b in zip(graph.quotes, graph.quotes[1:], strict=False)), doc.text


@pytest.mark.parametrize(
    ("text", "names"),
    [
        ("In my talks with leaders—I’ve made it known—I’ve said that the port is open.", set()),
        ("The World Grain Fund—(applause)—the World Grain Fund says that prices will fall.", {"World Grain Fund"}),
        ("Our Nation hopes that the talks will succeed.", set()),
        ("There is no such thing as a liberal America. America knows that the crisis has passed.", set()),
    ],
)
def test_a_speech_names_no_speaker_that_does_not_exist(graph_nlp, text, names):
    assert {quote.speaker.name for quote in graph_nlp(text)._.nrg.indirect_quotes if quote.speaker} == names


@pytest.mark.parametrize(
    "tag",
    ["Helen Marwick told a council meeting on Tuesday", "Helen Marwick shouted before throwing her papers at the door"],
)
def test_the_rest_of_a_quotes_tag_is_not_reported_speech(graph_nlp, tag):
    graph = graph_nlp(f'"The boat is old and parts are no longer made," {tag}.')._.nrg
    assert ([quote.speaker.name for quote in graph.quotes], graph.indirect_quotes) == (["Helen Marwick"], [])
