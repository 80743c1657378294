import csv
from pathlib import Path

import pytest

TEXT = (
    'The river flooded in May. It flooded again today. "The mayor has stopped taking bribes," Alma Voss said. '
    "Tom Reed said that both bridges are unsafe."
)


@pytest.fixture
def triggers(run, write):
    return lambda *options: run("triggers", write([{"text": TEXT}]), *options).records[0]["triggers"]


def test_every_kind_is_given_with_its_statement_and_speaker(triggers):
    assert [(t["trigger"], t["adverb"], t["statement"], t["speaker"], t["voice"]) for t in triggers()] == [
        ("again", "again", "It had flooded before.", None, "writer"),
        ("stopped", None, "The mayor was taking bribes before.", "Alma Voss", "direct"),
        ("both", None, "There are two bridges.", "Tom Reed", "indirect"),
    ]


@pytest.mark.parametrize(
    ("options", "expected"),
    [
        (["--kinds", "adverbs"], ["again"]),
        (["--kinds", "Change, number"], ["stopped", "both"]),
        (["--kinds", "change", "--kinds", "repetition"], ["again", "stopped"]),
        (["--unestablished"], ["stopped", "both"]),
    ],
)
def test_options_narrow_them(triggers, options, expected):
    assert [trigger["trigger"] for trigger in triggers(*options)] == expected


def test_an_unknown_kind_is_refused_with_the_known_ones(run, write):
    assert "counterfactual" in run("triggers", write([{"text": TEXT}]), "--kinds", "factives", status=2).stderr


def test_the_writer_can_be_named(run):
    Path("speeches.csv").write_text("by,text\nAlma Voss,I regret that I closed the school.\n")
    run("triggers", "speeches.csv", "--speaker-column", "by", "-o", "out.csv")
    (row,) = csv.DictReader(Path("out.csv").read_text().splitlines())
    assert (row["statement"], row["speaker"], row["voice"]) == ("Alma Voss closed the school.", "Alma Voss", "writer")


def test_speakers_counts_what_each_takes_for_granted(run, write):
    def counts(*options):
        rows = run("speakers", write([{"text": TEXT}]), *options).records
        return [(row["speaker"], row["presuppositions"], row["unestablished"]) for row in rows]

    assert counts() == [("Alma Voss", 1, 1)]
    assert sorted(counts("--indirect", "--kinds", "number")) == [("Alma Voss", 0, 0), ("Tom Reed", 1, 1)]
