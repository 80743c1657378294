"""The words that the finder's rules ask about, by the classes that their files in data/ explain."""

from spacy_satire.core.words import of_class, read_word_list

_WORDS = read_word_list(__file__, "words.txt")

POSTURES = of_class(_WORDS, "posture")
PICTURES = of_class(_WORDS, "picture")
DEGREE_WORDS = of_class(_WORDS, "degree")
EXCESS_WORDS = of_class(_WORDS, "excess")
NEGATIVES = of_class(_WORDS, "negative")
AUXILIARIES = of_class(_WORDS, "auxiliary")
LIGHT_VERBS = of_class(_WORDS, "light-verb")

_STATEMENT_WORDS = read_word_list(__file__, "statement_words.txt")

STATES = of_class(_STATEMENT_WORDS, "state")
INCOMPLETE = of_class(_STATEMENT_WORDS, "incomplete")
OBJECT_CONTROL = of_class(_STATEMENT_WORDS, "object-control")
PLANS = of_class(_STATEMENT_WORDS, "plan")
PLURALS = of_class(_STATEMENT_WORDS, "plural")
NOBODY = of_class(_STATEMENT_WORDS, "nobody")
CONNECTIVES = of_class(_STATEMENT_WORDS, "connective")
TIME_WORDS = of_class(_STATEMENT_WORDS, "time")
TIME_LINKS = of_class(_STATEMENT_WORDS, "time-link")
SETTINGS = of_class(_STATEMENT_WORDS, "setting")
CONDITIONS = of_class(_STATEMENT_WORDS, "condition")
BODIES = of_class(_STATEMENT_WORDS, "body")
LASTING_THINGS = of_class(_STATEMENT_WORDS, "lasting")

_EVENT_WORDS = read_word_list(__file__, "event_words.txt")

GREETINGS = of_class(_EVENT_WORDS, "greeting")
PRESENCE = of_class(_EVENT_WORDS, "presence")
