import gzip

import pytest

from scripts.data.sources import CorpusText
from scripts.data.trigger_documents import choose, read_gigaword, read_jsonl, read_ptb

TREES = """
( (S (`` ``) (S (NP-SBJ (PRP We) ) (VP (VBP do) (RB n't) (VP (VB owe) (NP ($ $) (CD 5) (-NONE- *U*) ))))
    (, ,) ('' '') (NP (NP (NNP Acme) (POS 's) ) (NN chief) ) (VP (VBD said) ) (. .) ))
((S (NP-SBJ (PRP He) ) (ADVP (RB also) ) (VP (VBD left) (-LRB- -LRB-) (RB early) (-RRB- -RRB-) ) (. .) ))
"""
SGML = """<DOC id="AFP_ENG_19940512.0001" type="story" >
<HEADLINE>
A headline
</HEADLINE>
<TEXT>
<P>
``R&D is up,'' said AT&AMP;T,
which also hired.
</P>
<P>
Next.
</P>
</TEXT>
</DOC>
<DOC id="AFP_ENG_19940512.0002" type="other" >
<TEXT>
No paragraph
tags.
</TEXT>
</DOC>
"""


def test_penn_treebank(tmp_path):
    for name in "wsj_0001.mrg", "WSJ_2301.MRG":
        (tmp_path / name).write_text(TREES)
    (first, document), (second, _) = read_ptb(tmp_path)
    assert document.text == "\"We don't owe $5,\" Acme's chief said. He also left (early)."
    assert (first != "test", second) == (True, "test")


def test_gigaword(tmp_path):
    (tmp_path / "afp_eng_199405.gz").write_bytes(gzip.compress(SGML.encode()))
    texts = [document.text for _, document in read_gigaword(tmp_path)]
    assert texts == ['"R&D is up," said AT&T, which also hired.\n\nNext.', "No paragraph tags."]


@pytest.mark.parametrize("reader", [read_gigaword, read_ptb])
def test_a_part_of_a_corpus_has_all_three_sets(tmp_path, reader):
    for number in range(100):
        (tmp_path / f"wsj_01{number:02}.mrg").write_text(TREES)
        (tmp_path / f"afp_eng_{number}").write_text(SGML.replace("19940512", str(number)))
    assert {part for part, _ in reader(tmp_path)} == {"train", "dev", "test"}


def test_the_whole_of_gigaword_has_the_papers_test_files(tmp_path):
    for number in range(702):
        (tmp_path / f"afp_eng_{number:03}").write_text(SGML.replace("19940512", str(number)))
    tested = {document.id.rpartition("_")[2][:3] for part, document in read_gigaword(tmp_path) if part == "test"}
    assert tested == {"700", "701"}


def test_json_lines_name_a_bad_record(tmp_path):
    (tmp_path / "a.jsonl").write_text('{"text": "One."}\n\n{"prose": "Two."}\n')
    with pytest.raises(ValueError, match="line 3"):
        list(read_jsonl(tmp_path))


def test_a_copy_of_a_test_document_is_not_trained_on(tmp_path, samples):
    ferry, copy, goat = (
        CorpusText(str(i), None, False, "", samples[name]) for i, name in enumerate(["ferry", "ferry", "goat"])
    )
    parts = choose([("train", ferry), ("test", copy), ("train", goat)], 1000, 1000)
    assert parts == {"test": [copy], "dev": [], "train": [goat]}
