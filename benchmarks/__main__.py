import argparse
from importlib import import_module
from pathlib import Path

PARTS = (
    "quality posterior trees ballots hall lesson lag scheduling queries pages exchange "
    "library commands documents sentences luhn experiment course"
).split()

parser = argparse.ArgumentParser(prog="python -m benchmarks")
parser.add_argument("parts", nargs="*", metavar="PART", help=", ".join(PARTS))
parser.add_argument("--corpora", type=Path, required=True, metavar="FOLDER")
arguments = parser.parse_args()
if not arguments.corpora.is_dir():
    parser.error(f"{arguments.corpora} is no folder; docs/benchmarks.md says what it must hold")
if unknown := {part.partition(":")[0] for part in arguments.parts} - set(PARTS):
    parser.error(f"there is no part {', '.join(unknown)}; choose from {', '.join(PARTS)}")
for part in arguments.parts or PARTS:
    name, *rows = part.split(":")  # as in lag:150
    module = import_module(f"benchmarks.{name}")
    print(f"\n## {part}\n\n{module.__doc__}\n", flush=True)
    module.run(arguments.corpora, *rows)
