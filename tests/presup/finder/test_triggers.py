"""Each class of trigger. In the sentences, the trigger is in brackets."""

import re

import pytest

STATEMENTS = {
    "change": {
        "The mayor has [stopped] taking bribes.": "The mayor was taking bribes before.",
        "The company [began] selling bicycles.": "The company was not selling bicycles before.",
        "The talks [resumed] on Monday.": "The talks were going on before.",
        "The bank [no longer] lends to farmers.": "The bank lent to farmers before.",
        "The governor [quit] smoking last year.": "The governor was smoking before.",
        "He [no longer] lies.": "He lied before.",
        "[Stop] lying to the voters.": "You were lying to the voters before.",
        "Some of these places may [become] slums.": "Some of these places were not slums before.",
        "Mayor [Stops] Taking Bribes": "Mayor was taking Bribes before.",
    },
    "factive": {
        "The council [regrets] that it closed the school.": "The council closed the school.",
        "It is [odd] that the clerk kept the key.": "The clerk kept the key.",
        "She [realised] the door was open.": "The door was open.",
        "She [admitted] taking the money.": "She took the money.",
    },
    "implicative": {
        "The keeper [managed] to save the penalty.": "It would take effort for the keeper to save the penalty.",
        "They [refused] to talk at all with the union.": "They were asked or expected to talk with the union.",
        "The clerk [forgot] to lock the door.": "The clerk was supposed to lock the door.",
        "The firm [failed] to pay its workers.": "The firm attempted or was expected to pay its workers.",
        "The bill [failed] to pass.": "The bill was expected to pass.",
        "The agency [declined] to comment without written consent.": "The agency was asked to comment.",
    },
    "repetition": {
        "The town [rebuilt] the bridge.": "The bridge had been built before.",
        "Voters [re-elected] the governor.": "The governor had been elected before.",
        "The museum [reopened] in May.": "The museum was open before.",
        "The dealer [resold] the painting.": "The painting had been sold before.",
        "Make America great [again].": "America was great before.",
        "It is not fair to [again] tax the shareholder.": "Someone has taxed the shareholder before.",
        "The harbour has [again] become a hazard.": "The harbour has become a hazard before.",
        "A few farmers are planting wheat [again].": "A few farmers have planted wheat before.",
    },
    "cleft": {
        "[It was] the treasurer who took the money.": "Someone took the money.",
        "[What] the town needs is a new school.": "The town needs something.",
    },
    "temporal": {
        "[After] the factory closed, the town shrank.": "The factory closed.",
        "[Before] leaving the office, the clerk locked the door.": "The clerk left the office.",
    },
    "number": {
        "[Both] candidates oppose the plan.": "There are two candidates.",
        "[Neither] party opposes the plan.": "There are two parties.",
        "[All three] judges agreed.": "There are three judges.",
    },
    "question": {
        "[Who] leaked the memo?": "Someone leaked the memo.",
        "[Why] did the minister lie to parliament?": "The minister lied to parliament for some reason.",
        "Police do not know [where] the driver hid the van.": "The driver hid the van somewhere.",
        "I know [who] is gonna pay the bill.": "Someone is going to pay the bill.",
        "She explained [how] they will pay if it fails.": "In some way, they will pay if it fails.",
    },
    "counterfactual": {
        "[If] the council had repaired the dam, the town would have survived.": "The council did not repair the dam.",
        "I [wish] the council had not voted.": "The council voted.",
    },
    "focus": {
        "[Only] the treasurer signed the cheque.": "The treasurer signed the cheque.",
        "[Even] the treasurer opposed the plan.": "The treasurer was among the least likely to oppose the plan.",
    },
    "continuation": {
        "This is [still] a time for pride.": "This was a time for pride before.",
        "Police reviewed a [still]-unsolved murder.": "The murder was unsolved before.",
        "The problem [still] lies in the law.": "The problem lay in the law before.",
    },
    "expectation": {"The bank has [yet] to reply.": "The bank is expected to reply at some point."},
    "addition": {
        "Anna signed the letter. Tom signed it [too].": "Someone other than Tom signed it.",
        "The treasurer was [also] a pilot.": "The treasurer was something else besides a pilot.",
        "The plan failed not only in Ohio but [also] in Iowa.": "The plan failed in Ohio.",
        "She's [also] paved the way.": "She has done something else besides paving the way.",
        "They will praise the plan and [also] reduce its costs.": "They will praise the plan.",
        "Technology not only helped firms but [also] cost jobs.": "Technology helped firms.",
        "They were [also] charged with fraud.": "They were charged with something else besides fraud.",
        "France, [also] a founding member, voted no.": "Someone or something other than France is a founding member.",
        "Ida Brandt [also] criticized the new rules.": "Someone other than Ida Brandt criticized the new rules.",
        "Local shops [also] fought the rules.": "Local shops did something else besides fighting the rules.",
        "It is [also] possible that the dam will fail.": "Something else is possible.",
        "We [also] need to fix the wall.": "We need to do something else, and not only to fix the wall.",
        "We must [also] lay out the costs.": "We must do something else besides laying out the costs.",
        "The group is [also] known as the Seven.": "The group has another name.",
    },
}


@pytest.mark.parametrize(
    ("kind", "marked", "statement"),
    [(kind, *example) for kind, examples in STATEMENTS.items() for example in examples.items()],
)
def test_a_trigger_has_its_kind_and_its_statement(finder, kind, marked, statement):
    (found,) = finder(re.sub(r"[][]", "", marked))._.presuppositions
    trigger = re.search(r"\[(.+)]", marked)
    assert (found.trigger.start_char, found.trigger.text) == (trigger.start(), trigger[1])
    assert (found.kind, found.statement) == (kind, statement)
    assert (found.adverb is None) == (trigger[1] not in ("again", "also", "still", "too", "yet"))


@pytest.mark.parametrize(
    "frame",
    [
        "The mayor has not {}.",
        "Has the mayor {}?",
        "If the mayor has {}, we will vote.",
        "The mayor may have {}.",
    ],
)
@pytest.mark.parametrize(
    ("words", "statement"),
    [
        ("stopped taking bribes", "The mayor was taking bribes before."),
        ("realised that the dam is leaking", "The dam is leaking."),
        ("managed to sell the hall", "It would take effort for the mayor to sell the hall."),
        ("rebuilt the bridge", "The bridge has been built before."),
        ("met both candidates", "There are two candidates."),
        ("spoken since the factory closed", "The factory closed."),
        ("explained who leaked the memo", "Someone leaked the memo."),
    ],
)
def test_a_statement_survives_negation_questions_and_conditions(finder, frame, words, statement):
    assert [found.statement for found in finder(frame.format(words))._.presuppositions] == [statement]


@pytest.mark.parametrize(
    "text",
    [
        "She stopped to think.",
        "The driver stopped the car.",
        "Nobody has stopped smoking.",
        "They research rare diseases.",
        "She resigned and reported the theft.",
        "I don't know if the dam is safe.",
        "I don't know that the dam is safe.",
        "She would regret leaving.",
        "The thief left before anyone could stop him.",
        "She died before she finished the book.",
        "Since the road is shut, we will walk.",
        "It is a plan that works.",
        "Both the mayor and the clerk left.",
        "Neither the mayor nor the clerk left.",
        "Do what you must.",
        "The man who sold the van is here.",
        "Who cares?",
        "How are you?",
        "He recalled how the mayor thanked him.",
        "They are investigating who the man was.",
        "We need to know who knew what.",
        "What's wrong with that?",
        "That is the goal that they failed to reach.",
        "I refuse to let that happen.",
        "She was firm when it came to taxes.",
        "The film was so sad that the critics wept.",
        "How do we fix the harbour wall?",
        "They want it both ways.",
        "If it rains, we will stay.",
        "He manages a hotel.",
        "The senator's wife likes the king of Spain.",
    ],
)
def test_a_look_alike_is_left_out(finder, text):
    assert finder(text)._.presuppositions == []
