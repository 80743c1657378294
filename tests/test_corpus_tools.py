"""The datatrove filter and the recipe for `datasets`, against those libraries, on local data."""

import json

import pytest

import spacy_satire

GERMAN = "Der Bürgermeister sagte am Montag, die Brücke bleibe bis zum Frühjahr geschlossen."


def test_datatrove_drops_satire_and_keeps_the_rest(tmp_path, samples):
    from datatrove.executor import LocalPipelineExecutor
    from datatrove.pipeline.readers import JsonlReader
    from datatrove.pipeline.writers import JsonlWriter

    from spacy_satire.datatrove import SatireFilter

    texts = {"ferry": samples["ferry"], "meeting": samples["meeting"], "german": GERMAN}
    raw, kept, gone = (tmp_path / name for name in ("raw", "kept", "gone"))
    raw.mkdir()
    (raw / "a.jsonl").write_text("".join(json.dumps({"id": id_, "text": text}) + "\n" for id_, text in texts.items()))
    satire = SatireFilter(threshold=0.15, exclusion_writer=JsonlWriter(str(gone), compression=None))
    pipeline = [JsonlReader(str(raw)), satire, JsonlWriter(str(kept), compression=None)]
    LocalPipelineExecutor(pipeline, logging_dir=str(tmp_path / "logs")).run()
    written = [list(map(json.loads, (folder / "00000.jsonl").read_text().splitlines())) for folder in (kept, gone)]
    assert [[doc["id"] for doc in docs] for docs in written] == [["ferry", "german"], ["meeting"]]
    assert written[1][0]["metadata"]["satire_score"] == pytest.approx(next(spacy_satire.score([texts["meeting"]])))


def test_datasets_maps_in_several_processes(samples):
    from datasets import Dataset

    texts = list(samples.values())
    corpus = Dataset.from_dict({"text": texts})
    scored = corpus.map(lambda rows: {"score": list(spacy_satire.score(rows["text"]))}, batched=True, num_proc=2)
    assert list(scored["score"]) == pytest.approx(list(spacy_satire.score(texts)), abs=1e-6)
