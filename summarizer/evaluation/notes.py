"""What an experiment says beside its figures, kept so that it can be worded in any language."""

from dataclasses import dataclass, field

from summarizer.messages import _, gettext_noop

# Stored experiments hold these keys, and values for these placeholders.
WORDINGS = {
    "no texts": gettext_noop("No text is long enough and has ballots or an abstract."),
    "single fold": gettext_noop("Not run, since it has a single fold: %(methods)s."),
    "no ballots": gettext_noop("Not run, since it has no ballots: %(methods)s."),
    "not everywhere": gettext_noop("Left out, since not every genre could run them: %(methods)s."),
    "no curves": gettext_noop("Learning curves need ballots and a method that learns."),
    "short curves": gettext_noop("Curves end early. Texts: %(texts)d; ballots: %(ballots)d."),
    "simulated": gettext_noop("Some or all of the ballots are simulated."),
    "repeats": gettext_noop(
        "%(count)d of the texts repeat another's wording, which flatters trained methods."
    ),
    "partial": gettext_noop(
        "%(method)s covers %(covered)d of the %(texts)d texts. Its means are of those alone, so "
        "go by its differences, which are paired on them."
    ),
    "no transfer": gettext_noop("Training across genres needs two, and a method that learns."),
    "unranked": gettext_noop(
        "%(method)s ranked nothing in %(blank)d of %(folds)d folds "
        "(a single leaf, or nothing to learn), and counts as a random pick there."
    ),
    "unranked somewhere": gettext_noop(
        "In some folds these ranked nothing, and count as a random pick there: %(methods)s."
    ),
}


@dataclass(frozen=True)
class Note:
    kind: str
    values: dict[str, int | str] = field(default_factory=dict)

    def __str__(self) -> str:
        return _(WORDINGS[self.kind]) % self.values


SIMULATED = Note("simulated")


def pool_notes(notes: list[Note]) -> list[Note]:
    """Return what the genres' notes mean for all of them together."""
    pooled = [SIMULATED] if SIMULATED in notes else []
    if repeats := sum(int(note.values["count"]) for note in notes if note.kind == "repeats"):
        pooled.append(Note("repeats", {"count": repeats}))
    if methods := dict.fromkeys(str(n.values["method"]) for n in notes if n.kind == "unranked"):
        pooled.append(Note("unranked somewhere", {"methods": ", ".join(methods)}))
    return pooled
