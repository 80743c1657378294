"""The verbs and the modifiers that decide a role, by the classes that the lists in data/ explain."""

from spacy_satire.core.inflection import verb_forms
from spacy_satire.core.words import of_class, read_word_list

_VERBS = read_word_list(__file__, "verbs.txt")
UNACCUSATIVE = verb_forms(of_class(_VERBS, "unaccusative"))
UNACCUSATIVE_OF_THINGS = verb_forms(of_class(_VERBS, "unaccusative-of-things"))
SUBJECT_CONTROL = verb_forms(of_class(_VERBS, "subject-control"))

_MODIFIERS = read_word_list(__file__, "modifiers.txt")
NEGATIONS = of_class(_MODIFIERS, "negation")
NEGATIVE_SUBJECTS = of_class(_MODIFIERS, "negative-subject")
TIME_WORDS = of_class(_MODIFIERS, "time")
TIME_MEASURES = of_class(_MODIFIERS, "time-measure")
TIME_LINKS = of_class(_MODIFIERS, "time-link")
PLACE_ADVERBS = of_class(_MODIFIERS, "place-adverb")
PLACE_LINKS = of_class(_MODIFIERS, "place-link")
MANNER_ADVERBS = of_class(_MODIFIERS, "manner-adverb")
MANNER_LINKS = of_class(_MODIFIERS, "manner-link")
MANNER_NOUNS = of_class(_MODIFIERS, "manner-noun")
SENTENCE_ADVERBS = of_class(_MODIFIERS, "sentence-adverb")
