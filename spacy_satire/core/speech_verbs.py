"""The verbs of speech in all their forms, by the classes that data/speech_verbs.txt explains."""

from .inflection import verb_forms
from .words import of_class, read_word_list

_VERBS = read_word_list(__file__, "speech_verbs.txt")

DIRECT = verb_forms(of_class(_VERBS, "direct"))
NEUTRAL = verb_forms(of_class(_VERBS, "neutral"))
ATTITUDE = verb_forms(of_class(_VERBS, "attitude"))
UNDERTAKING = verb_forms(of_class(_VERBS, "undertaking"))
ADDRESSING = verb_forms(of_class(_VERBS, "addressing"))
AUTHORING = verb_forms(of_class(_VERBS, "authoring"))
DENYING = verb_forms(of_class(_VERBS, "denying"))
UNREAL = verb_forms(of_class(_VERBS, "unreal"))
HEARING = verb_forms(of_class(_VERBS, "hearing"))
STANCE = verb_forms(of_class(_VERBS, "stance"))
