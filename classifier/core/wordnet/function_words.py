"""English words that carry grammar, not meaning.

WordNet has many of them as nouns (`in` is an inch, `was` is Washington twice), and general stop
lists will not do: they also hold `computer`, `research` and `state`.
"""


def _words(text: str) -> frozenset[str]:
    return frozenset(text.split())


DETERMINERS = _words(
    "a an the my your his her its our their whose each every any some no another such several "
    "many these those this"
)
PREPOSITIONS = _words(
    "about above across after against along among around as at before behind below beneath beside "
    "between beyond by despite down during except for from in inside into like near of off on onto "
    "out outside over per since than through throughout till toward towards under unlike until up "
    "upon versus via with within without"
)
BEFORE_VERBS = _words(
    "i you he she it we they who which to can cannot could may might must shall should will would "
    "do does did not never also often"
)
AUXILIARIES = _words("am is are was were be been being has have had having")
FUNCTION_WORDS = (DETERMINERS | PREPOSITIONS | BEFORE_VERBS | AUXILIARIES) | _words(
    "and or nor but so yet if then else because although though unless whether while whereas when "
    "where why how what whom that there here now me him us them all both either neither few more "
    "most much less least other others own same very too just only even still well thus however "
    "yes oh done doing one ones two three four five six seven eight nine ten none nothing nobody "
    "something someone somebody somewhere anything anyone everything everyone mr mrs ms dr etc "
    "et al vs de la le thou thee thy ye anti co ex non re semi sub un"
)
# Verbs that any subject uses. WordNet gives each dozens of senses, and none marks a theme.
LIGHT_VERBS = _words(
    "allow appear become begin bring call come consider continue find follow get give go include "
    "involve keep know let look make mean need provide put refer remain say see seem set show "
    "take tell think try turn use want"
)
