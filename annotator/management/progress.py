"""A progress bar on standard error."""

from collections.abc import Callable, Iterator
from contextlib import contextmanager

from tqdm import tqdm

from summarizer import at_checkpoints, watching


@contextmanager
def progress(title: str) -> Iterator[Callable[[int, int], None]]:
    """After a second, show the time and the library's stage. Yields a callback (done, total)."""
    with tqdm(
        desc=title,
        bar_format="{desc} [{elapsed}{postfix}]",
        delay=1,
        leave=False,
        mininterval=0.5,
        miniters=0,  # the clock runs on between two counts
    ) as bar:

        def stage(name: str, share: float) -> None:
            bar.set_postfix_str(f"{name} {share:.0%}" if share < 1 else "", refresh=False)

        def count(done: int, total: int) -> None:
            bar.total, bar.bar_format = total, "{l_bar}{bar}| {n}/{total} [{elapsed}{postfix}]"
            bar.update(done - bar.n)

        with watching(stage), at_checkpoints(lambda: bar.update(0)):
            yield count
