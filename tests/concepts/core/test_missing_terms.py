from concepts.core.phrases import phrases_find

TEXT = """Gochujang paste is the thing. The cooks of Korea stir gochujang paste into a stew.

Stews need time, and a heavy pot. See https://example.org/zzyzx or mail cook_book."""


def phrases():
    return {phrase.label: phrase for phrase in phrases_find(TEXT, language="en")}


def test_a_recurring_phrase_that_wordnet_lacks_comes_first_without_its_parts():
    first = next(iter(phrases().values()))
    assert (first.label, first.uses) == ("gochujang paste", 2)
    assert not {"gochujang", "paste"} & phrases().keys()


def test_each_phrase_has_the_sentences_that_use_it():
    assert phrases()["stew"].sentences == [
        "The cooks of Korea stir gochujang paste into a stew.",
        "Stews need time, and a heavy pot.",
    ]


def test_names_keep_their_capitals_and_vague_words_weigh_little():
    assert phrases()["Korea"].weight > 5 * phrases()["thing"].weight


def test_a_chance_pair_of_words_does_not_stand_alone():
    assert not phrases()["heavy pot"].stands_alone
    assert phrases()["pot"].stands_alone


def test_verbs_and_addresses_are_no_phrases():
    assert not {"stir", "https", "zzyzx", "org", "cook_book"} & phrases().keys()


def test_an_endless_sentence_is_cut_around_the_phrase():
    [phrase] = phrases_find("and so " * 200 + "gochujang " + "and so " * 200, language="en")
    [sentence] = phrase.sentences
    assert "gochujang" in sentence
    assert len(sentence) < 520


def test_a_text_without_nouns_has_no_phrases():
    assert phrases_find("And so on.", language="en") == []
