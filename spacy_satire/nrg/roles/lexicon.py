"""Word lists about verbs and their modifiers. Verbs are listed in all their forms, so no lemmatizer is needed."""

_IRREGULAR = {
    "be": "am is are was were been being 's 're 'm",
    "become": "became",
    "arise": "arose arisen",
    "begin": "began begun",
    "break": "broke broken",
    "come": "came",
    "fall": "fell fallen",
    "feel": "felt",
    "find": "found",
    "go": "went gone",
    "grow": "grew grown",
    "rise": "rose risen",
    "say": "said",
    "sing": "sang sung",
    "sink": "sank sunk",
    "speak": "spoke spoken",
    "stand": "stood",
    "swear": "swore sworn",
    "teach": "taught",
    "tell": "told",
    "think": "thought",
    "write": "wrote written",
}


def _forms(verbs: str) -> frozenset[str]:
    """Every spelling that the regular endings could give. The spare ones match no verb."""
    forms = set()
    for verb in verbs.split():
        stems = {verb, verb.removesuffix("e"), verb + verb[-1], verb.removesuffix("y") + "i"}
        forms |= {verb, verb + "s", *_IRREGULAR.get(verb, "").split()}
        forms |= {stem + ending for stem in stems for ending in ("es", "ed", "ing")}
    return frozenset(forms)


SPEECH = _forms(
    """accuse acknowledge add admit advise affirm agree allege announce answer argue ask assert assure
    bellow blast boast brag brand call caution chant cite claim clarify comment complain concede conclude
    confess confide confirm contend continue counter criticise criticize cry declare decry deem demand deny
    denounce describe dismiss echo elaborate emphasise emphasize exclaim explain express gush hail inform
    inquire insist joke label lament maintain mention mumble murmur muse mutter note observe opine plead
    pledge post praise predict proclaim promise quip quote read reassure recall recount reiterate remark
    remind repeat reply report respond retort reveal say scream shout sigh sing slam speak state stress
    suggest swear tell testify think tweet urge vow warn whisper wonder write yell
    applaud characterise characterize condemn credit defend deride dub mock question refer ridicule thank tout"""
)
# With a clause, these report what someone holds or has found.
REPORTING = _forms("believe disclose estimate expect fear feel find hope indicate recommend show speculate worry")
# With an infinitive, these report speech: "vowed to fight".
UNDERTAKING = _forms("advise ask claim offer order pledge promise threaten tell urge vow warn")
SPEECH_NOUNS = frozenset(
    """accusation allegation announcement answer argument assertion call claim claims comment comments criticism
    description email letter line message pledge post promise question reference remark remarks reply response
    statement suggestion tweet tweets vow warning words""".split()
)
# Their object is the listener, not what is said.
ADDRESSING = _forms("advise ask assure inform promise reassure remind teach tell urge warn")
# Their object is not the one who does the next verb: "she promised him to leave".
SUBJECT_CONTROL = _forms("promise vow")
# Used without an object, their subject undergoes the event (A1) and does not cause it.
UNACCUSATIVE = _forms(
    """appear arrive be become begin belong break change close collapse come decline decrease depend die
    disappear drop emerge end exist expire explode fall grow happen improve increase last matter occur open plunge
    remain rise seem sink soar sound spread stay surge vanish"""
)

# The same, when the subject is a thing.
UNACCUSATIVE_OF_THINGS = _forms(
    "arise burn continue develop expand flood form go lie move pass rank result return sell sit stand start stop turn"
)
# What follows these in marks is a work's title, not something said.
AUTHORING = _forms("cite praise read sing write")

NEGATIONS = frozenset("not n't nt never neither nor".split())
NEGATIVE_SUBJECTS = frozenset("no nobody none nothing neither".split())

TIME_WORDS = frozenset(
    """afternoon afterward afterwards again ago already always autumn briefly century currently day days
    decade decades earlier early evening eventually ever finally forever frequently hour hours immediately
    initially late lately later meanwhile midnight minute minutes moment moments month months morning night
    nights noon now often once overnight previously rarely recently season seconds shortly sometimes soon
    spring still summer then time times today tomorrow tonight twice usually week weekend weeks when winter
    year years yesterday yet monday tuesday wednesday thursday friday saturday sunday january february april
    june july august september october november december""".split()
)
TIME_LINKS = frozenset("after before during once since till until when whenever while".split())
PLACE_ADVERBS = frozenset(
    """abroad anywhere downtown elsewhere everywhere here inside nearby online outside overseas somewhere there
    where""".split()
)
PLACE_LINKS = frozenset(
    """aboard above across along around at behind below beneath beside in inside near on outside throughout under
    within""".split()
)
MANNER_LINKS = frozenset("by via without".split())
MANNER_NOUNS = frozenset("detail earnest fashion manner secret silence style tone unison voice way ways".split())
MANNER_ADVERBS = frozenset("alone aloud better fast hard how together well".split())
# Adverbs in -ly that comment on the sentence, and do not say how something was done.
SENTENCE_ADVERBS = frozenset(
    """actually additionally allegedly apparently basically certainly clearly definitely especially
    essentially evidently fortunately generally hopefully honestly likely mainly merely mostly nearly
    obviously only possibly presumably probably really reportedly simply supposedly surely ultimately
    unfortunately""".split()
)
