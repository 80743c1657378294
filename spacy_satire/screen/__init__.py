"""Text -> a first score, with no parse: a linear model of words and word pairs. It imports no spaCy."""
