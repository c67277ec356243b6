"""The `sumvote` command."""

import os
import sys
from io import TextIOWrapper

from summarizer import __version__

USAGE = """\
usage: sumvote COMMAND [--help]

  serve      run the site and its workers
  worker     run more workers
  import     add texts, with any ballots, to a study
  export     write a study as a corpus, a table or a release
  report     write a study's results as one HTML file
  summarize  print a summary of text files or standard input
  train      save a model that `summarize` can use
  evaluate   compare the methods on a study or a corpus
  groups     compare groups of annotators
  tree       print a genre's decision tree
  match      match abstracts to their texts' sentences
  backup     write everything to one file
  restore    bring everything back from a backup
  signin     print a one-time sign-in link
  token      print a new API token

Everything is stored in the folder that SUMVOTE_DATA names. `sumvote help` also lists Django's own
commands."""


def main() -> None:
    if sys.argv[1:] in ([], ["-h"], ["--help"]):
        print(USAGE)
    elif sys.argv[1:] == ["--version"]:
        print(f"sumvote {__version__}")
    else:
        _run_command()


def _run_command() -> None:
    # Nothing here gains from BLAS's threads, and starting them costs each process CPU time.
    os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")
    if isinstance(sys.stdout, TextIOWrapper):  # results are UTF-8, whatever the locale
        sys.stdout.reconfigure(encoding="utf-8")
    try:
        if sys.argv[1] != "summarize" or not _summarize_without_django():
            _run_in_django()
        sys.stdout.flush()
    except KeyboardInterrupt:
        sys.exit(130)
    except BrokenPipeError:  # the reader, such as `head`, has had enough
        os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())
        sys.exit(141)


def _run_in_django() -> None:
    from django.core.management import execute_from_command_line

    os.environ["DJANGO_SETTINGS_MODULE"] = "annotator.settings"
    execute_from_command_line()


def _summarize_without_django() -> bool:
    """Django takes longer to load than a summary takes. Return False if it is needed after all."""
    from argparse import ArgumentParser

    from annotator.errors import RefusalError
    from annotator.management import arguments, summarizing
    from summarizer import InputError

    parser = ArgumentParser(prog="sumvote summarize", description=summarizing.HELP)
    summarizing.add_arguments(parser)
    given, unknown = parser.parse_known_args(sys.argv[2:])
    if unknown or any(source is not None for source in (given.study, given.corpus, given.genre)):
        return False
    try:
        summarizing.run(vars(given), [], print, lambda line: print(line, file=sys.stderr))
    except (RefusalError, InputError) as error:
        sys.exit(f"CommandError: {arguments.explain(error)}")  # as Django words it
    return True
