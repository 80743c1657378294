"""Reads the chains that coreferee left on a Doc. It never imports coreferee."""

from typing import Any, Literal

from spacy.tokens import Doc

Coreference = Literal["auto", "own", "coreferee"]
CorefereeLinks = dict[int, list[int]]  # for a mention's head token, the heads of the others in its chain, nearest first

_CHAINS_KEY: Any = ("._.", "coref_chains", None, None)
_NEAREST = 10


def read_links(doc: Doc, coreference: Coreference) -> CorefereeLinks | None:
    """None if our own resolver is to decide."""
    chains = None if coreference == "own" else doc.user_data.get(_CHAINS_KEY)
    if coreference == "coreferee" and not _is_finished(chains):
        raise ValueError(
            "nrg_builder is to use coreferee, but this Doc has no chains from it. Install the extra [coreferee], run "
            "`python -m coreferee install en`, and add 'coreferee' before 'nrg_builder'. If it is there, it failed "
            "on this text and printed why. To do without it, set config={'coreference': 'own'}."
        )
    if not _is_finished(chains):
        return None
    links: CorefereeLinks = {}
    for chain in chains or ():
        # A mention of several heads, "Ann and Tom", is no one entity.
        heads = [mention.token_indexes[0] for mention in chain if len(mention.token_indexes) == 1]
        for place, head in enumerate(heads):
            links[head] = heads[max(0, place - _NEAREST) : place][::-1] + heads[place + 1 : place + _NEAREST]
    return links


def _is_finished(chains: object) -> bool:
    """coreferee swallows its errors, and can leave a holder behind with its working notes still on it."""
    return chains is not None and not any(name.startswith("temp_sent") for name in vars(chains))
