"""The encoder's runtime, on a graph whose answers are known."""

import os
import pickle
import subprocess
import sys
from compression import zstd

import numpy as np
import pytest
from onnx import TensorProto, helper, numpy_helper
from tokenizers import Tokenizer, models, pre_tokenizers, trainers

from spacy_satire.comsense.features.encoder import MAX_PIECES, WINDOW, Encoder


@pytest.fixture(scope="module")
def encoder(samples):
    """A piece's vector is its id, and the sum of its window's ids up to it."""
    tokenizer = Tokenizer(models.BPE())
    tokenizer.pre_tokenizer = pre_tokenizers.ByteLevel(add_prefix_space=True)
    trainer = trainers.BpeTrainer(initial_alphabet=pre_tokenizers.ByteLevel.alphabet(), show_progress=False)
    tokenizer.train_from_iterator([*samples.values(), 'The man said "no".'], trainer)
    nodes = [
        helper.make_node("Cast", ["ids"], ["floats"], to=TensorProto.FLOAT),
        helper.make_node("Unsqueeze", ["floats", "second_axis"], ["column"]),
        helper.make_node("CumSum", ["column", "first_axis"], ["sums"]),
        helper.make_node("Concat", ["column", "sums"], ["vectors"], axis=1),
    ]
    graph = helper.make_graph(
        nodes,
        "test",
        [helper.make_tensor_value_info("ids", TensorProto.INT64, ["pieces"])],
        [helper.make_tensor_value_info("vectors", TensorProto.FLOAT, ["pieces", 2])],
        [numpy_helper.from_array(np.array([1]), "second_axis"), numpy_helper.from_array(np.array(0), "first_axis")],
    )
    model = helper.make_model(graph, opset_imports=[helper.make_opsetid("", 17)], ir_version=8)
    return Encoder(zstd.compress(model.SerializeToString()), tokenizer.to_str().encode())


def covered(text, pieces):
    return [text[start:end] for start, end in zip(pieces.starts, pieces.ends, strict=True)]


def test_offsets_are_the_users_and_house_style_is_not_read(encoder):
    text = "LONDON (Reuters) - The  man\nsaid, “no”.\nCopyright 2019"
    pieces = encoder.encode(text)
    assert covered(text, pieces) == ["The", "man", "said", "“", "no", "”."]
    assert pieces.vectors.tolist() == encoder.encode('The man said "no".').vectors.tolist()


@pytest.mark.parametrize("text", ["🙂 man 市长", "\ud800 é\x00x", "</s>", "a" * 5000, "ab " * 3000])
def test_every_piece_covers_some_of_the_text(encoder, text):
    pieces = encoder.encode(text)
    assert len(pieces.vectors) > 0
    assert all(part and not part.isspace() for part in covered(text, pieces))


def test_a_long_text_is_read_in_a_few_windows(encoder):
    pieces = encoder.encode("man " * 250_000)
    assert pieces.ends[-1] == 4 * MAX_PIECES - 1
    assert (pieces.vectors[:, 1] / pieces.vectors[:, 0]).tolist() == list(range(1, WINDOW + 1)) * 4


def test_reading_stops_after_a_plainly_sincere_window(encoder, monkeypatch):
    logits = iter([-1.0, -6.0, 9.0])
    monkeypatch.setattr(encoder, "run", lambda window: np.full((len(window), 2), next(logits), dtype=np.float32))
    assert [len(array) for array in encoder.encode("man " * 1000)] == [2 * WINDOW] * 3


def test_a_text_with_nothing_to_read_has_no_pieces(encoder):
    assert [array.shape for array in encoder.encode(" https://example.org ")] == [(0,), (0,), (0, 2)]


def test_it_is_pickled_after_use(encoder):
    vectors = encoder.encode("The man").vectors
    assert pickle.loads(pickle.dumps(encoder)).encode("The man").vectors.tolist() == vectors.tolist()


def test_telemetry_is_off_before_the_runtime_is_loaded():
    code = """if True:
        import os, sys
        from spacy_satire.comsense.features.encoder import import_onnxruntime
        assert not {"onnxruntime", "tokenizers"} & set(sys.modules)

        class Stop:
            def find_spec(self, name, *_):
                if name == "onnxruntime":
                    sys.exit(f"ORT_DISABLE_TELEMETRY={os.environ['ORT_DISABLE_TELEMETRY']}")

        sys.meta_path.insert(0, Stop())
        import_onnxruntime()
    """
    environment = os.environ | {"ORT_DISABLE_TELEMETRY": "0"}
    result = subprocess.run([sys.executable, "-c", code], env=environment, capture_output=True, text=True)
    assert result.stderr.strip() == "ORT_DISABLE_TELEMETRY=1"
