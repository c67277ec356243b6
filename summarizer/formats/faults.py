"""Gathering what is wrong with an import, so that one message names it all."""

from collections.abc import Iterable, Iterator
from contextlib import contextmanager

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


class Faults:
    def __init__(self) -> None:
        self._messages: list[str] = []

    def __len__(self) -> int:
        return len(self._messages)

    @contextmanager
    def at(self, place: str) -> Iterator[None]:
        """Note a fault under its place and go on after the block. A question is asked at once."""
        try:
            yield
        except _PlacedError:
            raise
        except AmbiguousError as error:
            if str(error).startswith(place):
                raise
            raise AmbiguousError(f"{place}: {error}", error.option, error.choices) from None
        except CorpusError as error:
            self._messages.append(f"{place}: {error}")
            if len(self._messages) == MAX_FAULTS:
                self._messages.append(
                    _("Stopped reading after %(limit)s faults.") % {"limit": MAX_FAULTS}
                )
                self.check()

    def check(self) -> None:
        if self._messages:
            raise _PlacedError("\n".join(self._messages)) from None
