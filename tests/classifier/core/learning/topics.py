"""Invented terms whose snippets are drawn from the words of a topic."""

import random

from classifier.core.entities import DomainBrief, Entity
from classifier.core.evidence import Snippet
from classifier.core.options import Options
from classifier.core.pool import Pool
from classifier.core.training import train

WORDS = {
    "Food": "bread cheese soup bake sauce dish butter flour roast spice dessert recipe salad",
    "Music": "guitar song melody chord album singer rhythm concert piano choir violin band jazz",
    "Medicine": "fever patient surgery infection doctor symptom therapy vaccine tumour clinic pain",
    "Sailing": "mast hull anchor harbour sail keel rudder yacht deck voyage sailor boat tide",
}
FILLER = ["large", "often", "famous", "century", "local", "early", "popular", "modern", "typical"]
DOMAINS = [DomainBrief(name) for name in list(WORDS)[:3]]
FOOD, MUSIC, MEDICINE, SAILING = range(4)


def key_range(topic, start, end):
    return list(range(1000 * topic + start, 1000 * topic + end))


def topic_of(key):
    return key // 1000


def entity(key, *topics):
    """A term of the topic that its key names, or of a blend of `topics`."""
    chance = random.Random(key)
    lists = [list(WORDS.values())[topic].split() for topic in topics or [topic_of(key)]]
    texts = [
        " ".join(chance.sample(lists[place % len(lists)], 3) + chance.sample(FILLER, 2))
        for place in range(4)
    ]
    return Entity("".join(chance.choices("bdgklmnprstv", k=5)), [*map(Snippet, texts)])


def examples_of(count, topics=(FOOD, MUSIC, MEDICINE)):
    return {key: [topic] for topic in topics for key in key_range(topic, 0, count)}


def waiting_of(count, topics=(FOOD, MUSIC, MEDICINE)):
    return [key for topic in topics for key in key_range(topic, 500, 500 + count)]


def pool_of(keys, special=None, **options):
    pool = Pool(Options(**{"method": "hybrid-fast", **options}))
    pool.put({key: (special or {}).get(key) or entity(key) for key in keys})
    return pool


def trained(examples, waiting, *, special=None, domains=DOMAINS, spot_checks=(), **options):
    pool = pool_of([*examples, *waiting], special, **options)
    return train(pool, domains=domains, examples=examples, waiting=waiting, spot_checks=spot_checks)
