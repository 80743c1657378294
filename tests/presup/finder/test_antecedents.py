import pytest


@pytest.mark.parametrize(
    ("text", "antecedent"),
    [
        ("Ladies and gentlemen, we thank you. This year, we also mark a century of public libraries.", None),
        (
            "Alma Voss is here with us tonight. Ours is a town that believes in mercy. "
            "We are also joined by Caleb Finch.",
            "Alma Voss is here with us tonight",
        ),
        ("We need cheaper buses. We still need to fix the harbour wall.", None),
        (
            "The council closed the school in May. Parents marched. The council regrets that it closed the school.",
            "The council closed the school in May",
        ),
        ("The council opened a library in May. The council regrets that it closed the school.", None),
        (
            "The mayor took bribes for years. Voters were angry. The mayor has stopped taking bribes.",
            "The mayor took bribes for years",
        ),
        ("Town hall news\n\nThe river flooded in May. The river flooded again in June.", "The river flooded in May"),
        ("Our drains have failed\n\nThe river flooded in May. It flooded again in June.", "The river flooded in May"),
        ("The mayor took office in May. The mayor has stopped taking bribes.", None),
    ],
)
def test_an_antecedent_establishes_what_is_taken_for_granted(finder, text, antecedent):
    found = finder(text)._.presuppositions[-1].antecedent
    assert (found and found.text) == antecedent
