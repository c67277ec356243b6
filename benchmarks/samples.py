"""Studies of a chosen size, cut from the public corpora."""

import random
from dataclasses import replace
from pathlib import Path

from benchmarks.site import favouring
from summarizer import Text, read_corpus
from summarizer.corpus.text import by_genre
from summarizer.summary import summary_length


def japanese_texts(corpora: Path, per_genre: int) -> list[Text]:
    """Return ja-livedoor's three genres, repeating its texts under new ids if need be."""
    genres = by_genre(read_corpus(corpora / "ja-livedoor.jsonl")).values()
    return [
        replace(texts[number % len(texts)], id=f"{texts[0].genre}-{number}")
        for texts in genres
        for number in range(per_genre)
    ]


def with_simulated_ballots(texts: list[Text], voters: int = 7) -> list[Text]:
    """Have voters pick a tenth of each text: mostly one sentence that suits it, then at random."""
    rng = random.Random(0)

    def ballots(text: Text) -> dict[str, list[int]]:
        length = len(text)
        liked = [0, max(range(length), key=lambda n: len(text.sentences[n])), rng.randrange(length)]
        return {
            f"simulated-{voter}": favouring(
                rng.choice(liked), length, summary_length(length, 0.1), rng
            )
            for voter in range(voters)
        }

    return [replace(text, ballots=ballots(text)) for text in texts]
