import os

import pytest

from spacy_satire.files.folders import list_files
from spacy_satire.files.outputs import is_our_output

QUOTES = '"id","speaker","source","cue","text","field","start_char","end_char","language","error"\r\n'
SCORE = '{"id": 1, "satire_score": 0.1, "is_satire": false, "language": "en", "error": null}\n'
# As release 0.2 wrote them. Users keep such files, so these must not follow a change to the fields.
OURS = [
    '"id","satire_score","is_satire","language","error"\r\n',
    '"id"\t"satire_score"\t"is_satire"\t"margin"\t"patterns"\t"quotes"\t"language"\t"error"\t"url"\r\n',
    QUOTES,
    QUOTES.replace('"', "").replace(",", ";"),
    '"id","adverb","kind","governor","antecedent","text","field","start_char","end_char","language","error"\r\n',
    SCORE + SCORE[:30],
    '{"id": 1, "satire_score": null, "is_satire": null, "margin": null, "patterns": null, "quotes": null, '
    '"language": "de", "error": null}\n',
    '{"id": "a", "quotes": [], "language": "en", "error": null, "text": "Kept."}\n',
    '{"id": "a", "triggers": [], "language": "en", "error": null}\n',
    '{"spacy-satire journal": 1, "command": "score"}\n',
    '<!doctype html>\n<html lang="en">\n<head>\n<meta charset="utf-8">\n'
    '<meta name="generator" content="spacy-satire">\n',
    "a.txt  \nfeed.csv#2  not English (de)\n",
    "a.txt  failed\nb.txt  0.031 not satire\n",
    "a.txt  \nfeed.csv#2  \n  Tilda Varnock: “It is a fine day”\n",
    "a.txt  \n  The writer, “stopped” (change): The mayor was lying before.\n",
]
USERS = [
    "",
    "id,text,is_satire\n1,Anna left.,0\n",
    "id,speaker,source,text,language\n1,Anna,AP,I left.,en\n",
    "id,text,language,error\n1,Anna left.,en,\n",
    "id,text,satire_score,is_satire,language,error\n1,Anna left.,0.1,False,en,\n",
    "id,quotes,language,error,text\n1,0,en,,Anna left.\n",
    '{"id": 1, "satire_score": 0.1, "is_satire": false, "text": "Anna left."}\n',
    '{"id": 1, "quotes": [], "language": "en", "text": "Anna left."}\n',
    SCORE + '{"id": 2, "text": "Anna left."}\n',
    '<!doctype html>\n<p>Its reports say <meta name="generator" content="spacy-satire">.</p>\n',
    "Interview  \n  Anna Kemp: “I left.”\n",
    "The vote  failed\n",
    "2024  \nThe year in review  \n",
    "1.txt  \n" * 150 + "A list of files.\n",
    "PAR1 is a protein.\n",
]


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16"])
def test_our_files_are_told_from_a_users(tmp_path, encoding):
    def is_ours(text):
        (tmp_path / "file").write_bytes(text.encode(encoding))
        return is_our_output(tmp_path / "file")

    assert [text for text in OURS + USERS if is_ours(text)] == OURS


def test_a_pipe_is_left_unopened(tmp_path):
    os.mkfifo(tmp_path / "pipe")
    assert list_files([tmp_path / "pipe"]) == [tmp_path / "pipe"]


def test_a_folder_is_walked_in_order_and_says_what_it_skips(tmp_path, caplog):
    for name in "c.txt", "b/z.csv", "a.TXT", ".git/a.txt", "~$book.xlsx", "photo.jpg", "b/Readme.MD", "readme-hoax.md":
        (tmp_path / name).parent.mkdir(exist_ok=True)
        (tmp_path / name).touch()
    (tmp_path / "b" / "loop").symlink_to(tmp_path)
    assert [file.name for file in list_files([tmp_path])] == ["a.TXT", "z.csv", "c.txt", "readme-hoax.md"]
    assert caplog.messages == [
        f"Skipped in {tmp_path}: 1 about the folder (Readme.MD); 2 hidden (.git, ~$book.xlsx); "
        "1 of another format (photo.jpg)."
    ]


def test_a_journal_is_skipped_though_any_format_is_read(tmp_path):
    (tmp_path / "out.csv.partial").write_text('{"spacy-satire journal": 1}\n')
    (tmp_path / "feed.dat").write_text("Anna left.")
    assert list_files([tmp_path], any_format=True) == [tmp_path / "feed.dat"]


def test_a_readme_that_is_named_is_read(tmp_path):
    (tmp_path / "README.md").touch()
    assert list_files([tmp_path / "README.md"]) == [tmp_path / "README.md"]
