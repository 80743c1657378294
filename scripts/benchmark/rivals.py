"""What we are timed against. Where weights are untrained, the time is the same as with trained ones."""

from typing import Any

from spacy.language import Language
from spacy.tokens import Doc
from spacy.util import minibatch

from spacy_presup.detector.candidates import find_candidates
from spacy_presup.detector.windows import MAX_LENGTH
from spacy_satire.core.parse import Parse


def coreferee_annotator(host: Language, doc: Doc) -> Any:
    """coreferee's real Annotator, on an untrained network whose features come from `doc`."""
    from coreferee import tendencies
    from coreferee.annotation import Annotator
    from coreferee.manager import CorefereeBroker
    from coreferee.rules import RulesAnalyzerFactory

    CorefereeBroker.set_extensions()
    rules = RulesAnalyzerFactory().get_rules_analyzer(host)
    rules.initialize(doc)
    table = tendencies.generate_feature_table([doc], host)
    analyzer, network = tendencies.TendenciesAnalyzer(rules, host, table), tendencies.create_thinc_model()
    network.initialize(X=[tendencies.DocumentPairInfo.from_doc(doc, analyzer, tendencies.ENSEMBLE_SIZE)])
    return Annotator(host, host, table, network)


def paper_trigger_model(docs: list[Doc]) -> None:
    """The authors' sizes, in batches of 64 padded to their longest window. Building the inputs is not counted."""
    import torch

    torch.set_num_threads(1)
    lstm = torch.nn.LSTM(300 + 50, 300, batch_first=True, bidirectional=True)
    output = torch.nn.Sequential(torch.nn.Linear(600, 64), torch.nn.ReLU(), torch.nn.Linear(64, 2))
    lengths = [
        min(MAX_LENGTH, min(i, 50) + 1 + doc[i].sent.end - i)
        for doc in docs
        for i in find_candidates(Parse(doc)).tolist()
    ]
    inputs = torch.randn(64, MAX_LENGTH, 350)
    with torch.inference_mode():
        for batch in minibatch(lengths, 64):
            H = lstm(inputs[: len(batch), : max(batch)])[0]
            M = H @ H.mT
            alpha = M.softmax(dim=1) @ M.softmax(dim=2).mean(dim=1)[..., None]
            output((alpha * H).sum(dim=1))
