"""Studies of a chosen size, cut from the public corpora."""

import random
import re
from dataclasses import replace
from functools import cache
from itertools import islice
from pathlib import Path

from benchmarks.site import favouring
from summarizer import Text, read_corpus, write_corpus
from summarizer.summary import summary_length
from summarizer.text import by_genre

SIZES = (75, 750, 7500)  # the paper's 75 texts, and ten and a hundred times that
LONG = 5000  # sentences
GENRES = ("column", "editorial", "news")
SOURCES = {"ja": ("ja-livedoor", "ja-aozora"), "en": ("scisumm", "aspectnews")}
LANGUAGES = tuple(SOURCES)
STUDENTS, GROUPS = 300, 4
EXPERT = "simulated-0"  # votes on every text
JOINT = re.compile("(?<= )(?=[a-z])|(?<=[はがをにで、])(?=[ァ-ヶ一-龠])")


def sample_texts(corpora: Path, language: str, count: int) -> list[Text]:
    """Return texts of 10 to 30 sentences in three genres, each with 7 simulated ballots.

    The corpora are too small for 7,500 texts, and repeats would only measure caches. So each
    sentence joins the start of one real sentence to the end of another from the same source.
    """
    rng = random.Random(0)
    sources = _sources(corpora, language)
    texts, seen = [], set[str]()
    for number in range(count):
        source = rng.choice(sources)
        texts.append(
            Text(
                id=f"{language}-{number}",
                title=f"{source.title} {number}",
                genre=GENRES[number % len(GENRES)],
                language=language,
                paragraphs=_paragraphs(source, rng.randint(10, 30), rng, seen),
            )
        )
    return with_simulated_ballots(texts)


def course_texts(corpora: Path, language: str, size: int) -> list[Text]:
    """Deal six of each text's ballots to a class in groups, all of whom vote on the first text.

    Each text also has a reference and a system's scores.
    """
    rng, texts = random.Random(0), list[Text]()
    for text in sample_texts(corpora, language, size):
        expert, *others = text.ballots.values()
        voters = rng.sample(range(STUDENTS), len(others) if texts else STUDENTS)
        groups = {f"student-{n}": {"group": f"G{n % GROUPS}"} for n in voters}
        ballots = {key: others[at % len(others)] for at, key in enumerate(groups)}
        filled = replace(
            text,
            ballots={EXPERT: expert} | ballots,
            annotator_attributes=groups,
            reference=expert,
            system_scores={"stored": [rng.random() for _ in text.sentences]},
        )
        texts.append(filled)
    return texts


def system_lines(texts: list[Text]) -> list[str]:
    """Return an outside system's scores, as the lines of a CSV."""
    rows = (f"{text.id},{at},{1 / (at + 2)}" for text in texts for at in range(len(text)))
    return ["text_id,position,score", *rows]


def long_text(corpora: Path, language: str) -> Text:
    """Return one text of 5,000 sentences, which changes its subject every 50, without ballots."""
    rng = random.Random(1)
    sources = rng.sample(_sources(corpora, language), LONG // 50)
    paragraphs = [p for source in sources for p in _paragraphs(source, 50, rng, set())]
    return Text(id="long", genre=GENRES[0], language=language, paragraphs=paragraphs)


def prose(text: Text) -> str:
    """Return a text as it would stand in a plain file, before it is split."""
    space = "" if text.language == "ja" else " "
    return "\n\n".join(space.join(paragraph) for paragraph in text.paragraphs)


class Files:
    """One language's samples as files in a folder."""

    def __init__(self, corpora: Path, language: str, size: int, folder: Path) -> None:
        self.corpus, self.long_corpus = folder / "texts.jsonl", folder / "long.jsonl"
        self.short_prose, self.long_prose = folder / "short.txt", folder / "long.txt"
        self.system, self.model = folder / "system.csv", folder / "saved.model"
        texts, long = course_texts(corpora, language, size), long_text(corpora, language)
        short = replace(long, paragraphs=long.paragraphs[:7])
        self.short_prose.write_text(prose(short), encoding="utf-8")
        self.long_prose.write_text(prose(long), encoding="utf-8")
        self.system.write_text("\n".join(system_lines(texts)), encoding="utf-8")
        write_corpus(texts, self.corpus)
        write_corpus([replace(long, abstract="\n\n".join(long.sentences[::10]))], self.long_corpus)


@cache
def _sources(corpora: Path, language: str) -> list[Text]:
    """Return the texts that have enough to splice, cut down to their whole, plain sentences."""
    plain = re.compile(r'[^「」『』()（）"]{20,300}[.。]')
    texts = [t for name in SOURCES[language] for t in read_corpus(corpora / f"{name}.jsonl")]
    usable = [[s for s in t.sentences if plain.fullmatch(s) and JOINT.search(s)] for t in texts]
    return [
        replace(text, paragraphs=[sentences])
        for text, sentences in zip(texts, usable, strict=True)
        if len(sentences) >= 15
    ]


def _paragraphs(source: Text, length: int, rng: random.Random, seen: set[str]) -> list[list[str]]:
    def halves() -> tuple[str, str]:
        sentence = rng.choice(source.paragraphs[0])
        joint = rng.choice([found.start() for found in JOINT.finditer(sentence)])
        return sentence[:joint], sentence[joint:]

    def splice() -> str:
        for _ in range(10):
            if (sentence := halves()[0] + halves()[1]) not in seen:
                break
        seen.add(sentence)
        return sentence

    sentences = (splice() for _ in range(length))
    return list(iter(lambda: list(islice(sentences, rng.randint(1, 5))), []))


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
