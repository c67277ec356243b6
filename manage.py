#!/usr/bin/env python
"""The same as the `sumvote` command."""

from annotator.cli import main

if __name__ == "__main__":
    main()
