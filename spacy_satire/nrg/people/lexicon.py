"""Word lists about people: the nouns, titles and given names that mark one, and their usual gender."""


def _words(text: str) -> frozenset[str]:
    return frozenset(text.split())


_MALE_NOUNS = _words(
    """boy boyfriend bro brother chap dad daddy dude duke emperor father fiancé gentleman godfather
    grandfather grandpa grandson groom guy husband king lad lord male man monk mr nephew pope priest prince
    sheikh sir son stepfather uncle waiter widower"""
)
_FEMALE_NOUNS = _words(
    """actress aunt bride dame daughter duchess empress female fiancée gal girl girlfriend granddaughter
    grandma grandmother granny housewife lady madam miss mistress mom mommy mother mrs ms mum niece nun princess queen
    sister stepmother waitress widow wife woman"""
)
_NEUTRAL_NOUNS = _words(
    """accountant accuser acquaintance actor administrator admiral adolescent adult adviser advisor advocate agent
    aide alderman ally ambassador anchor announcer applicant appointee archbishop architect assailant assassin
    assistant associate astronaut astronomer athlete attacker attendant attendee attorney auditor author
    ayatollah baby backer baker banker barber barista bartender batter believer billionaire bishop blogger
    bodyguard boss boxer broker buddy builder bureaucrat burglar butcher buyer bystander campaigner candidate
    captain cardinal caregiver cashier celebrity ceo cfo challenger champion chancellor chef chief child
    citizen classmate cleric clerk client coach colleague colonel comic commander commentator commissioner
    commuter companion composer congregant conservative constable constituent consultant consumer contestant
    contractor contributor controller cook coordinator cop coroner correspondent councillor councilor counsel
    counsellor counselor cousin coworker creator criminal critic curator customer dancer dealer dean defendant
    defender delegate democrat demonstrator deputy designer detainee detective developer dictator diner
    diplomat director dissident doctor donor driver economist editor educator elder employee employer engineer
    entertainer entrepreneur envoy evacuee examiner executive expert eyewitness fan farmer fighter firefighter
    follower foreigner founder friend frontrunner gamer general goalkeeper governor graduate grandchild
    grandparent guard guardian guerrilla guest hacker heir hero homeowner host hostage hunter idiot imam
    immigrant incumbent individual infant informant inmate insider inspector instructor insurgent intern
    interviewer inventor investigator investor janitor judge juror justice kid killer laborer labourer
    landlord lawmaker lawyer leader lecturer legislator liberal lieutenant listener loser lover manager marine
    marshal mayor mechanic medic member mentor merchant midfielder migrant militant millennial millionaire
    miner minister moderator mogul monarch mourner mp murderer muslim narrator native negotiator neighbor
    neighbour newcomer nominee nurse observer offender officer official onlooker operative operator opponent
    organiser organizer owner painter paramedic parent parishioner participant partner passenger passerby
    pastor patient patron peacekeeper pensioner performer person philosopher photographer pilot pitcher
    plaintiff planner player playwright plumber poet pollster preacher predecessor premier presenter president
    principal prisoner producer professional professor programmer proponent prosecutor protester protestor
    publisher pundit pupil quarterback rabbi rapper reader rebel recipient referee refugee regulator relative
    reporter representative republican researcher resident respondent retiree reverend rider rival robber
    rookie roommate ruler runner sailor scholar secretary senator sergeant servant settler sheriff shooter
    shopper sibling singer smuggler soldier solicitor sophomore speaker spectator spouse spy staffer star
    stranger striker student subscriber successor superintendent supervisor supporter surgeon surrogate
    survivor suspect taxpayer teacher teammate teen teenager tenant thief toddler trader trainer traveler
    traveller treasurer trooper trustee tycoon user vendor veteran vicar victim viewer villager visitor
    volunteer voter warden whistleblower winner witness worker worshipper writer youngster"""
)
GROUP_NOUNS = _words(
    """audience authorities clergy congregation couple crew crowd electorate family folk folks gang jury locals
    mob people personnel police populace sources staff troops youths"""
)
_PERSON_NOUNS = _MALE_NOUNS | _FEMALE_NOUNS | _NEUTRAL_NOUNS
_IRREGULAR_PLURALS = {"children": "child", "grandchildren": "child", "wives": "wife", "thieves": "thief"}
_PERSON_ENDINGS = ("ist", "ician", "arian", "orian", "edian", "man", "person", "grapher", "goer", "alyst")
_NOT_PEOPLE = _words(
    """assist blacklist catalyst checklist christ fist gist heist list mist oman ottoman playlist shortlist
    talisman twist waist watchlist whitelist wishlist wrist abdomen amen omen ramen regimen semen specimen"""
)

# They stand before a name, and are no noun of their own.
_TITLE_ABBREVIATIONS = {
    "dr": "doctor",
    "prof": "professor",
    "sen": "senator",
    "rep": "representative",
    "gov": "governor",
    "gen": "general",
    "col": "colonel",
    "lt": "lieutenant",
    "sgt": "sergeant",
    "capt": "captain",
    "rev": "reverend",
    "pres": "president",
    "pm": "minister",
}
NAME_SUFFIXES = _words("jr jr. sr sr. ii iii iv")
NAME_PARTICLES = _words("al bin da de del della der di du el ibn la le van von")
# A name that ends in one of these is an organisation, a place or a thing, whatever the recognizer says.
NOT_A_SURNAME = _words(
    """academy act administration agency airlines airport association avenue bank book bowl bridge capital
    center centre city club co co. college commission committee company corp corp. corporation council county
    court day department facebook foundation fund google group herald holdings hospital hotel house inc inc.
    industries instagram institute international island journal labs llc logistics ltd ltd. media ministry
    motors museum network news obamacare office organization park partners party plc post press prize report
    road school service services show square stadium state states street systems technologies times tower
    twitter union university youtube"""
)

_MALE_NAMES = _words(
    """aaron abdul adam adrian ahmed al alan albert alexander alfred ali andrew andy anthony antonio arnold
    arthur barack barry ben benjamin bernard bernie bill billy bob bobby boris brad brandon brett brian bruce
    bruno bryan carl carlos chad charles charlie christopher chuck colin craig dan daniel danny dave david
    dennis derek dick diego dmitry don donald doug douglas dylan ed eddie edward edwin elon emmanuel eric
    ethan eugene evan felix francis frank fred gary geoffrey george gerald gordon graham greg gregory hans
    harold harry hassan henri henry howard hugh hugo ian ibrahim isaac ivan jack jacob jacques jake james
    jared jason jeb jeff jeffrey jeremy jerry jim jimmy joe joel john johnny jon jonathan jorge jose joseph
    josh joshua juan julian justin karl keith ken kenneth kevin kyle larry lawrence leo leonard liam louis
    luis luke marco marcus mario mark martin matt matthew michael miguel mike mitch mitt mohamed mohammed
    muhammad nathan neil nicholas nick nigel noah oliver omar oscar owen pablo patrick paul pedro pete peter
    phil philip pierre rafael ralph randy ray raymond richard rick rob robert rod roger ron ronald roy rudy
    russell ryan samuel scott sean sergei seth simon stanley stephen steve steven stuart ted thomas tim
    timothy todd tom tommy tony travis trevor tyler victor vincent vladimir walter warren wayne william zach"""
)
_FEMALE_NAMES = _words(
    """abigail aisha alexandra alexandria alice alicia alison allison amanda amber amy ana andrea angela ann
    anna anne annie barbara beth betsy betty brenda bridget brittany carla carly carol caroline carolyn
    catherine charlotte chelsea cheryl chloe christina christine cindy claire clara claudia cynthia debbie
    deborah denise diana diane dianne donna doris dorothy eleanor elena elizabeth ellen emily emma erica erin
    eva fatima fiona gloria grace greta hannah heather helen helena hillary holly ingrid irene isabel ivanka
    jacqueline jane janet janice jennifer jenny jessica jill joan joanna joanne joyce judith judy julia julie
    kamala karen kate katherine kathleen kathryn kathy katie kimberly kirsten kristen laura lauren leila linda
    lisa liz lois loretta louise lucia lucy lydia madeleine maggie margaret maria marie marilyn marjorie marta
    martha mary maureen megan meghan melania melanie melissa michelle miriam molly monica nadia nancy naomi
    natalie natasha nicola nicole nikki nina nora olga olivia pamela patricia paula peggy priya rachel rebecca
    rita rosa ruth sally samantha sandra sara sarah sharon sheila shirley sofia sonia sophia sophie stacey
    stephanie sue susan suzanne sylvia teresa theresa tiffany tina valerie vanessa veronica wendy zoe"""
)
GIVEN_NAMES = {**dict.fromkeys(_MALE_NAMES, "m"), **dict.fromkeys(_FEMALE_NAMES, "f")}
# Short forms that are not simply the start of the full name.
NICKNAMES = {
    "bernie": "bernard",
    "bill": "william",
    "bob": "robert",
    "dave": "david",
    "dick": "richard",
    "jim": "james",
    "joe": "joseph",
    "liz": "elizabeth",
    "mike": "michael",
    "nick": "nicholas",
    "rick": "richard",
    "rudy": "rudolph",
    "ted": "edward",
    "tom": "thomas",
    "tony": "anthony",
}

PRONOUNS = {
    **dict.fromkeys("he him his himself".split(), "m"),
    **dict.fromkeys("she her hers herself".split(), "f"),
    **dict.fromkeys("they them their theirs themselves".split(), "plural"),
    **dict.fromkeys("i me my mine myself".split(), "speaker"),
}
RELATIVE_PRONOUNS = _words("who whom that which")


def person_noun(word: str, plural: bool = False, by_ending: bool = True) -> str | None:
    """The singular of a lower-cased noun if it denotes a person, else None."""
    word = word.rstrip(".").rpartition("-")[2]
    forms = [word]
    if plural:
        endings = {"s": "", "es": "", "ies": "y", "men": "man"}
        forms = [word.removesuffix(end) + stem for end, stem in endings.items() if word.endswith(end)]
        forms += [word, _IRREGULAR_PLURALS.get(word, word)]
    for form in forms:
        if form in _PERSON_NOUNS:
            return form
    if by_ending and word not in _NOT_PEOPLE:
        return next((f for f in forms if f.endswith(_PERSON_ENDINGS) and f not in _NOT_PEOPLE), None)
    return None


def title_noun(word: str) -> str | None:
    """The noun for a word that can stand before a name as its title. "Goodman" is a surname, "Chairman" is not."""
    lower = word.lower().rstrip(".")
    is_office = lower.startswith(("chair", "congress", "council", "spokes", "assembly"))
    return _TITLE_ABBREVIATIONS.get(lower) or person_noun(lower, by_ending=word.islower() or is_office)


def noun_gender(noun: str) -> str | None:
    if noun in _FEMALE_NOUNS or noun.endswith("woman"):
        return "f"
    if noun in _MALE_NOUNS or noun in ("spokesman", "businessman", "congressman", "gunman"):
        return "m"
    return None
