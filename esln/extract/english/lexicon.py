"""Closed classes of English words. All are lemmas in lower case."""

from esln.model import Modality


def words(text: str) -> frozenset[str]:
    return frozenset(text.split())


MONTHS = (
    *("january", "february", "march", "april", "may", "june", "july"),
    *("august", "september", "october", "november", "december"),
)
WEEKDAYS = ("monday", "tuesday", "wednesday", "thursday", "friday", "saturday", "sunday")
NUMBERS = {
    word: value
    for values, row in (
        (range(1, 11), "one two three four five six seven eight nine ten"),
        (
            range(11, 20),
            "eleven twelve thirteen fourteen fifteen sixteen seventeen eighteen nineteen",
        ),
        (range(20, 100, 10), "twenty thirty forty fifty sixty seventy eighty ninety"),
    )
    for value, word in zip(values, row.split(), strict=True)
}
MULTIPLES = {"dozen": 12, "hundred": 100, "thousand": 1e3, "million": 1e6, "billion": 1e9}
QUANTITIES = words("""
    all both bulk couple dozen group half handful hundred kind lot majority many million most much
    none number one pair part percent rest score series several some sort thousand total worth
""")

SPEECH = words("""
    acknowledge add admit advise agree allege announce answer argue assert assure believe caution
    claim comment complain concede conclude confess confirm contend declare deny disclose emphasise
    emphasize estimate explain indicate inform insist maintain mention note observe pledge post
    predict promise quote recall reiterate remark reply report respond reveal rule say state stress
    suggest tell testify think tweet vow warn write
""")

# The stance that a word takes towards the event that completes it.
STANCES = {
    lemma: modality
    for modality, lemmas in {
        Modality.DENIED: "deny denial dispute refute disprove",
        Modality.ALLEGED: """
            accusation accuse allegation allege blame charge claim contend indict indictment rumor
            rumour suspect suspicion purport
        """,
        Modality.POSSIBLE: """
            appear assume believe belief chance consider danger doubt fear guess hint imagine
            investigate likelihood likely possibility possible potential presume prospect risk seem
            speculate speculation suggest suppose theory think unclear unlikely whether wonder worry
        """,
        Modality.PLANNED: """
            about agree agreement aim anticipate await commit decide decision due expect forecast
            intend intention offer plan pledge plot poise postpone predict prepare project promise
            proposal propose ready schedule set slate threat threaten vote vow
        """,
        Modality.WANTED: """
            advise appeal ask attempt beg bid call demand desire eager effort encourage hope invite
            like need order petition plead prefer press push recommend request require seek strive
            struggle try urge want willing wish
        """,
    }.items()
    for lemma in lemmas.split()
}
HEDGES = {
    word: modality
    for modality, hedges in {
        Modality.ALLEGED: """
            alleged allegedly purported purportedly reportedly rumored rumoured supposed supposedly
            suspected
        """,
        Modality.POSSIBLE: """
            apparent apparently likely maybe perhaps possible possibly potential potentially
            presumably probable probably
        """,
        Modality.PLANNED: """
            expected forthcoming future impending planned proposed scheduled upcoming
        """,
    }.items()
    for word in hedges.split()
}
MODALS = {
    **dict.fromkeys(("will", "shall", "'ll", "’ll", "wo"), Modality.PLANNED),
    **dict.fromkeys(("may", "might", "could", "can", "ca"), Modality.POSSIBLE),
    **dict.fromkeys(("should", "must", "ought"), Modality.WANTED),
    **dict.fromkeys(("would", "'d", "’d"), Modality.CONDITIONAL),
}
# What completes one of these did not happen.
PREVENTING = words("""
    avert avoid ban bar block cancel decline fail failure forbid forget neglect prevent prohibit
    refrain refusal refuse unable unwilling
""")
NEGATIVES = words("no neither nobody none nothing")

TITLES = words("""
    adm ambassador archbishop bishop capt captain cardinal chairman chairwoman chancellor chief cmdr
    coach col colonel commander commissioner constable councillor dame deputy detective director dr
    father gen general gov governor inspector judge justice king lady lieutenant lord lt maj manager
    mayor minister miss mr mrs ms officer pope premier president prince princess prof professor
    queen rep representative rev secretary sen senator sergeant sgt sheikh sheriff sir spokesman
    spokeswoman superintendent
""")
MALE = words("""
    boy boyfriend brother businessman chairman congressman dad father gunman he him himself his
    husband king lord man mr nephew policeman pope prince sir son spokesman uncle
""")
FEMALE = words("""
    actress aunt businesswoman chairwoman congresswoman dame daughter girl girlfriend her hers
    herself lady miss mom mother mrs ms niece policewoman princess queen she sister spokeswoman
    widow wife woman
""")
