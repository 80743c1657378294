"""The words that the finder's rules ask about, by the classes that data/words.txt explains."""

from spacy_satire.core.words import of_class, read_word_list

_WORDS = read_word_list(__file__, "words.txt")

POSTURES = of_class(_WORDS, "posture")
PICTURES = of_class(_WORDS, "picture")
DEGREE_WORDS = of_class(_WORDS, "degree")
EXCESS_WORDS = of_class(_WORDS, "excess")
NEGATIVES = of_class(_WORDS, "negative")
AUXILIARIES = of_class(_WORDS, "auxiliary")
LIGHT_VERBS = of_class(_WORDS, "light-verb")
