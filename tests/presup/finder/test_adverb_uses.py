import pytest


@pytest.mark.parametrize(
    "text",
    [
        "The box is too big.",
        "The deer stood still.",
        "She is small yet strong.",
        "He tried again and again.",
        "Yet the plan failed.",
        "Still, the plan failed.",
        "It was yet another loss.",
        "It is their best album yet.",
        "He is a born-again Christian.",
        "Then again, he may be right.",
        "She painted a still life.",
    ],
)
def test_uses_that_presuppose_nothing(detector, text):
    assert detector(text)._.presuppositions == []
