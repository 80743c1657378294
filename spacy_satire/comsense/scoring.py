"""Parsed texts -> verdicts, through both stages."""

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np
from thinc.api import Model

from spacy_satire.core.calibration import Calibration
from spacy_satire.core.offsets import Range
from spacy_satire.screen.stage import FirstStage, Score

from .annotations import Verdict
from .explanation import FiredPattern, explain, explain_screen
from .features.extract import Analysis, extract_articles, extract_quotes
from .features.instance import lengths_of
from .features.readers import TextReaders, screen_rows
from .features.tokens import read_words
from .features.vertices import find_sentences
from .inference.solve import Solver, infer
from .training.objective import compute_margins

Explained = tuple[Score, list[FiredPattern] | None]


@dataclass(frozen=True)
class TwoStages:
    first_stage: FirstStage
    readers: TextReaders
    model: Model
    solver: Solver
    calibration: Calibration  # at the prior that is wanted, as is the next
    quote_calibration: Calibration
    explains: bool
    scores_quotes: bool

    def verdicts(self, texts: Sequence[Analysis]) -> list[Verdict]:
        settled = [self.first_stage.settle(text.parse.text) for text in texts]
        passed = iter(self._second_stage([text for text, score in zip(texts, settled, strict=True) if score is None]))
        explained = [
            next(passed) if score is None else (score, self._explain_settled(text, score))
            for text, score in zip(texts, settled, strict=True)
        ]
        if not self.scores_quotes:
            return [Verdict(score, fired, None) for score, fired in explained]
        quote_scores = self._score_quotes(texts, [score for score, _ in explained])
        return [Verdict(*result, quotes) for result, quotes in zip(explained, quote_scores, strict=True)]

    def _second_stage(self, texts: Sequence[Analysis]) -> list[Explained]:
        if not texts:
            return []
        instances = extract_articles(texts, with_words=self.explains)
        instances = [self.readers.add_to(instance, text.parse) for instance, text in zip(instances, texts, strict=True)]
        problem = self.model.predict(instances)
        categories = infer(problem, self.solver)
        margins = problem.margins(categories)
        probabilities = self.calibration.probabilities(margins, lengths_of(instances))
        scores = [
            Score("comsense" if margin else "prior", margin, probability)
            for margin, probability in zip(margins.tolist(), probabilities.tolist(), strict=True)
        ]
        if not self.explains:
            return [(score, None) for score in scores]
        vertex_types = list(self.model.attrs["settings"]["categories"])
        return list(zip(scores, explain(instances, vertex_types, problem, categories), strict=True))

    def _explain_settled(self, text: Analysis, score: Score) -> list[FiredPattern] | None:
        if not self.explains:
            return None
        if score.stage == "prior" or self.readers.screen is None:
            return []
        parse, words = text.parse, read_words(text.parse)
        sentences = find_sentences(parse, words) or [(0, len(parse))]
        return explain_screen(sentences, screen_rows(self.readers.screen, parse.text, parse, sentences), words)

    def _score_quotes(self, texts: Sequence[Analysis], scores: list[Score]) -> list[list[tuple[Range, float]]]:
        """A quote in a text that is not English gets the prior, as its text does."""
        by_text = extract_quotes(texts)
        quotes = [quote for of_text in by_text for quote in of_text]
        has_evidence = np.repeat([score.stage != "prior" for score in scores], list(map(len, by_text)))
        margins = compute_margins(self.model, quotes, self.solver) * has_evidence
        probabilities = iter(self.quote_calibration.probabilities(margins, lengths_of(quotes)).tolist())
        return [[(quote.spans["quote"][0], next(probabilities)) for quote in of_text] for of_text in by_text]
