"""Made-up texts with simulated ballots."""

import random
from dataclasses import replace

from benchmarks.site import favouring
from summarizer import Text

WORDS = """
river bridge market council school garden winter harvest library station harbour museum
budget tunnel orchard festival clinic ferry bakery theatre meadow factory lantern village
""".split()


def make_text(length=12, *, seed=0, **fields):
    rng = random.Random(seed)
    sentences = [
        " ".join(rng.choices(WORDS, k=rng.randint(4, 14))).capitalize() + "." for _ in range(length)
    ]
    paragraphs = [sentences[start : start + 4] for start in range(0, length, 4)]
    return Text(**{"id": f"t{seed}", "language": "en", "paragraphs": paragraphs, **fields})


def voted_texts(count=15, *, favourite=2, voters=7, seed=0, **fields):
    """Texts of 12 to 20 sentences whose voters favour one position."""
    rng = random.Random(seed)
    texts = [make_text(rng.randint(12, 20), seed=1000 * seed + n, **fields) for n in range(count)]
    return [
        replace(t, ballots={f"v{n}": favouring(favourite, len(t), 2, rng) for n in range(voters)})
        for t in texts
    ]
