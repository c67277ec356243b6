"""The built-in cue phrases, by language. They are matched by stem, so one form stands for all."""


def _listed(phrases: str) -> tuple[str, ...]:
    return tuple(phrase.strip() for phrase in phrases.split(","))


def _combined(subjects: str, verbs: str) -> tuple[str, ...]:
    return tuple(f"{subject} {verb}" for subject in _listed(subjects) for verb in _listed(verbs))


# The text speaks of itself.
SELF_REFERENCES = {
    "en": (
        *_combined("this, the present", "paper, article, study, work, report, letter, essay"),
        *_listed("here we, here I, our contribution, main contribution, our goal, our aim"),
    ),
    "ja": _listed("本稿, 本論文, 本研究, 本報告, 本書, 本記事, 本調査, この論文, この記事, 小論"),
}

# The authors say what they did.
ANNOUNCEMENTS = {
    "en": (
        *_combined(
            "we, we have, we also, I, I have, paper, article, study",
            "propose, present, introduce, describe, develop, investigate, explore, examine, "
            "address, report",
        ),
        *_listed("a novel, a new method, a new approach, is proposed, is presented"),
    ),
    "ja": _listed(
        "提案する, を紹介する, を報告する, を検討する, を考察する, を論じる, について述べる, "
        "目的とする, 目的は, を開発する, 発表する"
    ),
}

# The authors say what they found.
FINDINGS = {
    "en": (
        *_combined(
            "results, experiments, evaluation, findings, analysis",
            "show, demonstrate, indicate, suggest, confirm, reveal",
        ),
        *_combined("we, we have, we also", "show, shown, demonstrate, conclude, argue"),
        *_combined("we, we have, we also", "find that, found that"),
        *_listed(
            "our results, our experiments, our findings, experimental results, outperforms, "
            "significant improvement, state of the art, in conclusion, in summary, to summarize, "
            "to sum up, to conclude, in short"
        ),
    ),
    "ja": _listed(
        "その結果, 実験の結果, 調査の結果, ことが分かる, ことを示す, ことが示される, "
        "明らかになる, 明らかにする, ことを確認する, が判明する, 示唆される, 結論として, "
        "要するに, つまり, 結局, 以上のことから, 以上より, まとめると, べきだ, べきです"
    ),
}

# The first sentence under a heading that holds one of these is likely to sum up.
HEADINGS = {
    "en": _listed("summary, conclusion, concluding remarks, results, discussion, abstract"),
    "ja": _listed("まとめ, 要約, 要旨, 概要, 結論, 結果, 考察, おわりに, 結び, 結語"),
}
