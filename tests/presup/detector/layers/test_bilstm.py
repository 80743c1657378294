import pytest


def test_the_bilstm_matches_pytorchs_own_and_ignores_padding():
    torch = pytest.importorskip("torch")
    from spacy_presup.detector.layers.bilstm import MaskedBiLSTM

    torch.manual_seed(0)
    ours, theirs = MaskedBiLSTM(4, 3), torch.nn.LSTM(4, 3, bidirectional=True)
    directions = zip(ours.directions, ("", "_reverse"), strict=True)
    theirs.load_state_dict(
        {key + suffix: value for lstm, suffix in directions for key, value in lstm.state_dict().items()}
    )
    rows, lengths = torch.randn(9, 4), [2, 6, 1]
    expected = torch.cat([theirs(sequence)[0] for sequence in rows.split(lengths)])
    assert torch.allclose(ours(rows, torch.tensor(lengths)), expected, atol=1e-6)
