"""Prunes a byte-level BPE tokenizer to the pieces that English uses. A word that loses its piece is read in parts."""

import json
from collections import Counter
from collections.abc import Iterable

from tokenizers import Tokenizer

from spacy_satire.comsense.features.encoder import split_pieces

_SPECIAL = ("<s>", "<pad>", "</s>", "<unk>")


def prune(tokenizer_json: str, texts: Iterable[str], size: int) -> tuple[str, list[int]]:
    """The JSON of a tokenizer with about `size` pieces, and the id that each of them had before."""
    spec = json.loads(tokenizer_json)
    # With no added tokens, "</s>" in a text is only text. With a space in front, the first word is like any other.
    spec |= {"added_tokens": [], "post_processor": None, "truncation": None, "padding": None}
    spec["pre_tokenizer"]["add_prefix_space"] = True
    whole = Tokenizer.from_str(json.dumps(spec))
    counts = Counter(piece for text in texts for piece in split_pieces(whole, text).tokens)

    old_ids = spec["model"]["vocab"]
    merges = [merge.split(" ") if isinstance(merge, str) else merge for merge in spec["model"]["merges"]]
    parts = {left + right: (left, right) for left, right in merges}
    kept = {*_SPECIAL, *(piece for piece in old_ids if len(piece) == 1)}  # every byte, so any text can be read

    def keep(piece: str) -> None:
        if piece not in kept:
            kept.add(piece)
            for part in parts[piece]:
                keep(part)

    for piece, _ in counts.most_common():
        if len(kept) >= size:
            break
        keep(piece)

    pieces = sorted(kept, key=old_ids.__getitem__)
    spec["model"]["vocab"] = {piece: i for i, piece in enumerate(pieces)}
    spec["model"]["merges"] = [[left, right] for left, right in merges if {left, right, left + right} <= kept]
    return json.dumps(spec, ensure_ascii=False, separators=(",", ":")), [old_ids[piece] for piece in pieces]
