"""Gathering what is wrong with an import, so that one message names it all."""

from collections.abc import Iterable
from dataclasses import dataclass

from summarizer.messages import _
from summarizer.text import CorpusError

MAX_FAULTS = 20


class AmbiguousError(CorpusError):
    """The input can be read in several ways. Setting `option` to one of `choices` settles it."""

    def __init__(self, message: str, option: str, choices: Iterable[str]) -> None:
        self.option, self.choices = option, tuple(choices)
        super().__init__(message, option, self.choices)  # all three, so that it can be pickled

    def __str__(self) -> str:
        return str(self.args[0])


class _PlacedError(CorpusError):
    """Already names its places, and ends the import."""


def second_ballot(annotator: str, text: str, place: str) -> CorpusError:
    return CorpusError(
        _('"%(annotator)s" already has a ballot on "%(id)s" in %(place)s; keep one of the rows')
        % {"annotator": annotator, "id": text, "place": place}
    )


class Faults:
    def __init__(self) -> None:
        self._messages: list[str] = []

    def __len__(self) -> int:
        return len(self._messages)

    def at(self, place: str) -> "_Block":
        """Note a fault under its place and go on after the block. A question is asked at once."""
        return _Block(self, place)

    def note(self, place: str, error: CorpusError) -> None:
        if isinstance(error, AmbiguousError):
            if str(error).startswith(place):
                raise error
            raise AmbiguousError(f"{place}: {error}", error.option, error.choices) from None
        self._messages.append(f"{place}: {error}")
        if len(self._messages) == MAX_FAULTS:
            self._messages.append(
                _("Stopped reading after %(limit)s faults.") % {"limit": MAX_FAULTS}
            )
            self.check()

    def check(self) -> None:
        if self._messages:
            raise _PlacedError("\n".join(self._messages)) from None


@dataclass(slots=True)
class _Block:
    """Every row enters one, and `contextmanager` takes three times as long."""

    faults: Faults
    place: str

    def __enter__(self) -> None:
        pass

    def __exit__(self, _kind: object, error: BaseException | None, _trace: object) -> bool | None:
        if not isinstance(error, CorpusError) or isinstance(error, _PlacedError):
            return None
        self.faults.note(self.place, error)
        return True
