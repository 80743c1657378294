"""Fine-tuning and export, on a tiny RoBERTa with random weights."""

import json
import os
from collections import Counter
from dataclasses import replace

import numpy as np
import pytest
from tokenizers import Tokenizer, models, pre_tokenizers, trainers

from scripts.data.sources import CorpusText
from scripts.data.texts import LabelledText, read_texts, write_texts
from scripts.train.encoder.settings import Settings
from scripts.train.encoder.vocabulary import prune
from scripts.train.encoder.windows import END, ROW, START, Sampler, chances_of, pack
from spacy_satire.comsense.features.encoder import Encoder, split_pieces

WIDTH, HIDDEN = 48, 64


@pytest.fixture(scope="module")
def tokenizer(labelled_rows):
    tokenizer = Tokenizer(models.BPE())
    tokenizer.pre_tokenizer = pre_tokenizers.ByteLevel()
    trainer = trainers.BpeTrainer(
        special_tokens=["<s>", "<pad>", "</s>", "<unk>"],
        initial_alphabet=pre_tokenizers.ByteLevel.alphabet(),
        show_progress=False,
    )
    tokenizer.train_from_iterator([row["text"] for row in labelled_rows], trainer)
    return tokenizer


@pytest.fixture(scope="module")
def corpus(tmp_path_factory, labelled_rows):
    folder = tmp_path_factory.mktemp("corpus")
    articles = [CorpusText(row["id"], None, row["label"] == "SATIRE", "", row["text"]) for row in labelled_rows]
    articles.sort(key=lambda article: article.is_satire)
    write_texts(folder / "train.jsonl", [replace(a, genre="satire") if a.is_satire else a for a in articles])
    write_texts(folder / "extra.jsonl", [])
    return folder


def test_pruning_keeps_the_common_words_whole_and_can_still_read_the_rest(tokenizer):
    pruned_json, old_ids = prune(tokenizer.to_str(), ["the council said"], 1000)
    pruned = Tokenizer.from_str(pruned_json)
    assert pruned.get_vocab_size() < 280
    assert (pruned.token_to_id("<s>"), pruned.token_to_id("</s>")) == (START, END)
    assert [old_ids[i] for i in split_pieces(pruned, "the council").ids] == tokenizer.encode(" the council").ids
    assert split_pieces(pruned, "said by</s>").tokens == ["Ġsaid", "Ġ", "b", "y", "<", "/", "s", ">"]


def test_short_windows_share_a_row():
    ids, positions, windows = pack([[7], [8] * (ROW - 2), [9, 9]])
    assert ids.shape == (2, ROW)
    assert ids[1, :7].tolist() == [START, 9, 9, END, START, 7, END]
    assert positions[1, :7].tolist() == [0, 1, 2, 3, 0, 1, 2]
    assert windows[1, :8].tolist() == [2, 2, 2, 2, 0, 0, 0, -1]


def test_labels_are_equal_groups_go_by_their_root_and_hard_texts_count_more():
    kinds = [("satire", "SATIRE"), ("web", "REAL"), *[("news", "REAL")] * 4]
    texts = [LabelledText("", None, genre, label, "") for genre, label in kinds]
    errors = np.array([1, 0, 1, 0, 0, 0])
    assert chances_of(texts, errors, Settings(hard_negatives=0)) * 12 == pytest.approx([6, 2, 1, 1, 1, 1])
    assert chances_of(texts, errors, Settings(hard_negatives=0.5)) * 24 == pytest.approx([12, 2, 7, 1, 1, 1])


def test_written_texts_have_their_share_of_each_label_however_many_they_are():
    kinds = [("a", "SATIRE"), ("b", "REAL"), *[("written", "SATIRE"), ("written", "REAL")] * 4]
    texts = [LabelledText("", outlet, "news", label, "") for outlet, label in kinds]
    chances = chances_of(texts, np.ones(10), Settings(written=0.2, headlines=0))
    assert chances * 40 == pytest.approx([16, 16, *[1] * 8])


def test_a_first_line_is_the_headline_or_else_the_first_sentence(tokenizer):
    texts = [LabelledText("", None, "", "REAL", text) for text in ("Ferry\n\nIt sank.", "It met. It voted.")]
    ids = Sampler(texts, np.ones(2), tokenizer, Settings(first_lines=1)).batch(0).ids
    lines = [piece for text in ("Ferry", "It met.") for piece in tokenizer.encode(text, add_special_tokens=False).ids]
    assert set(ids.ravel()) == {START, END, *lines}


def test_a_windows_length_says_nothing_of_its_label(tokenizer):
    texts = [LabelledText("", None, "", label, "the " * n) for label, n in (("SATIRE", 130), ("REAL", 900))]
    sampler = Sampler(texts, np.ones(2), tokenizer, Settings(first_lines=0))
    drawn = Counter()
    for batch in map(sampler.batch, range(40)):
        drawn.update(zip(batch.labels, np.bincount(batch.windows[batch.windows >= 0]), strict=True))
    assert set(drawn) == {(label, length) for label in (0, 1) for length in (32, 64, 128)}
    assert max(drawn.values()) < 1.5 * min(drawn.values())


@pytest.fixture(scope="module")
def torch():
    return pytest.importorskip("torch")


@pytest.fixture(scope="module")
def settings(torch, tmp_path_factory, tokenizer):
    from safetensors.torch import save_file

    shapes = {f"attention.self.{name}": (WIDTH, WIDTH) for name in ("query", "key", "value")}
    shapes |= {"attention.output.dense": (WIDTH, WIDTH), "intermediate.dense": (HIDDEN, WIDTH)}
    shapes |= {"output.dense": (WIDTH, HIDDEN), "attention.output.LayerNorm": (WIDTH,), "output.LayerNorm": (WIDTH,)}
    shapes = {f"encoder.layer.{i}.{name}": shape for i in range(2) for name, shape in shapes.items()}
    for name, rows in ("word", tokenizer.get_vocab_size()), ("position", 514), ("token_type", 1):
        shapes[f"embeddings.{name}_embeddings"] = (rows, WIDTH)
    shapes["embeddings.LayerNorm"] = (WIDTH,)
    torch.manual_seed(0)
    weights = {}
    for name, shape in shapes.items():
        weights[f"roberta.{name}.weight"] = torch.randn(shape) / 10 + ("Norm" in name)
        weights[f"roberta.{name}.bias"] = torch.randn(shape[0]) / 10
    folder = tmp_path_factory.mktemp("pretrained")
    save_file(weights, folder / "model.safetensors")
    config = {"hidden_size": WIDTH, "num_attention_heads": 4, "intermediate_size": HIDDEN}
    (folder / "config.json").write_text(json.dumps(config))
    tokenizer.save(os.fspath(folder / "tokenizer.json"))
    return Settings(
        os.fspath(folder), layers=2, steps=60, pieces_per_step=512, learning_rate=5e-3, head_rate=1, averaged_from=1
    )


@pytest.fixture(scope="module")
def finetuned(tmp_path_factory, corpus, settings):
    from scripts.train.encoder.finetune import finetune

    folder = tmp_path_factory.mktemp("finetuned")
    finetune(corpus, folder / "checkpoint.pt", settings)
    return folder


def test_a_stopped_run_ends_as_an_unbroken_one(torch, corpus, settings, finetuned, tmp_path, monkeypatch):
    from scripts.train.encoder import finetune

    steps = []

    def stop_once(step, settings, learning_rate=finetune.learning_rate):
        steps.append(step)
        if len(steps) == 25:
            raise KeyboardInterrupt
        return learning_rate(step, settings)

    monkeypatch.setattr(finetune, "CHECKPOINT_STEPS", 20)
    monkeypatch.setattr(finetune, "learning_rate", stop_once)
    with pytest.raises(KeyboardInterrupt):
        finetune.finetune(corpus, tmp_path / "checkpoint.pt", settings)
    finetune.finetune(corpus, tmp_path / "checkpoint.pt", settings)
    assert steps == [*range(1, 26), *range(21, 61)]
    torch.testing.assert_close(*(torch.load(folder / "checkpoint.pt")["network"] for folder in (tmp_path, finetuned)))


def test_the_runs_are_averaged(torch, corpus, settings, tmp_path, monkeypatch):
    from scripts.train.encoder import finetune

    short = replace(settings, steps=4)
    monkeypatch.setattr(finetune, "BUNDLED", (short, replace(short, seed=1)))
    finetune.main(corpus, tmp_path, pretrained=settings.pretrained)
    names = "run-0", "run-1", "checkpoint"
    first, second, merged = (torch.load(tmp_path / f"{name}.pt")["network"]["head.weight"] for name in names)
    assert not torch.equal(first, second)
    torch.testing.assert_close(merged, (first + second) / 2)


def test_the_head_has_a_rate_of_its_own(torch, corpus, settings, tmp_path):
    from scripts.train.encoder.finetune import finetune

    heads = []
    for rate in 1, 20:
        finetune(corpus, tmp_path / "checkpoint.pt", replace(settings, steps=1, head_rate=rate))
        heads.append(torch.load(tmp_path / "checkpoint.pt")["network"]["head.weight"])
    assert heads[0].abs().max() > 0
    torch.testing.assert_close(heads[1], 20 * heads[0])


def test_the_export_has_learned_and_agrees_with_the_network(torch, corpus, finetuned, tmp_path):
    from scripts.train.encoder import export
    from scripts.train.encoder.network import window_logits

    export.main(corpus, finetuned, tmp_path)
    encoder = Encoder((tmp_path / "model.onnx.zst").read_bytes(), (tmp_path / "tokenizer.json").read_bytes())
    texts = read_texts(corpus, "train")
    vectors = [encoder.encode(text.text).vectors for text in texts]
    assert np.mean([(v[:, 0].mean() > 0) == text.is_satire for v, text in zip(vectors, texts, strict=True)]) > 0.9

    network, tokenizer_json = export.load_checkpoint(finetuned / "checkpoint.pt")
    short = ["The council met on Monday.", "Local man eats goose"]
    packed = pack([split_pieces(Tokenizer.from_str(tokenizer_json), text).ids for text in short])
    expected = window_logits(network, *map(torch.from_numpy, packed)).tolist()
    assert [encoder.encode(text).vectors[:, 0].mean() for text in short] == pytest.approx(expected, abs=0.5)


def test_the_axes_have_unit_variance_and_are_uncorrelated_with_the_logit(torch):
    from scripts.train.encoder.export import find_projection

    rng = np.random.default_rng(0)
    states, head = rng.normal(3, 1, (500, WIDTH)) @ rng.normal(size=(WIDTH, WIDTH)), rng.normal(size=WIDTH)
    projection, offset = find_projection(states, head, 0.5)
    vectors = states @ projection + offset
    assert vectors[:, 0] == pytest.approx(states @ head + 0.5)
    assert vectors[:, 1:].mean(axis=0) == pytest.approx(np.zeros(31), abs=1e-6)
    assert np.cov(vectors, rowvar=False)[1:] == pytest.approx(np.eye(32)[1:], abs=1e-6)


def test_selective_back_propagation_is_unbiased(torch):
    from scripts.train.encoder.selective import SelectiveLinear, selective_loss

    torch.manual_seed(0)
    linear, inputs = SelectiveLinear(3, 1), torch.randn(100_000, 3, requires_grad=True)
    with torch.no_grad():
        linear.weight[:] = torch.tensor([4.0, 0, 0])
    labels = (inputs[:, 0] + inputs[:, 1] / 3 > 0).float()
    variables = [linear.weight, linear.bias, inputs]
    loss = selective_loss(linear(inputs)[:, 0], labels, torch.Generator().manual_seed(0))
    *selective, d_inputs = torch.autograd.grad(loss, variables)
    plain_logits = inputs @ linear.weight[0] + linear.bias
    loss = torch.nn.functional.binary_cross_entropy_with_logits(plain_logits, labels)
    *plain, plain_d_inputs = torch.autograd.grad(loss, variables)
    torch.testing.assert_close([*selective, d_inputs.sum(0)], [*plain, plain_d_inputs.sum(0)], atol=0.01, rtol=0)
    assert (d_inputs[:, 0] == 0).float().mean() > 0.5
