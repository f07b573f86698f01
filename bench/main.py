"""Times tilepath through each interface, beside its peers. Prints Markdown tables."""

import argparse
import tempfile
from pathlib import Path

from batches import batches, start
from rig import Rig
from search import search
from singles import singles
from stress import soak, stress

PARTS = {part.__name__: part for part in (start, batches, singles, search, stress, soak)}


def main() -> None:
    parser = argparse.ArgumentParser("scripts/bench", description=__doc__)
    parser.add_argument("parts", nargs="*", choices=PARTS, help="all but soak, if none is named")
    parser.add_argument("--binary", type=Path, default=Path(__file__).parents[1] / "build/tilepath")
    parser.add_argument("--aoj0121", type=Path, help="an accepted program for the 2x4")
    parser.add_argument("--hdu1043", type=Path, help="an accepted program for the 3x3")
    parser.add_argument(
        "--korf", type=Path, help="Korf's 100 for the default goal: board, tab, steps"
    )
    parser.add_argument("--hardest", type=Path, help="80-move boards, in the same form")
    given = parser.parse_args()

    programs = {"magicboard": given.aoj0121, "eight": given.hdu1043}
    baselines = {puzzle: path.resolve() for puzzle, path in programs.items() if path}
    with tempfile.TemporaryDirectory() as scratch:
        rig = Rig(given.binary.resolve(), Path(scratch), baselines, given.korf, given.hardest)
        for name in given.parts or [name for name in PARTS if name != "soak"]:
            PARTS[name](rig)


if __name__ == "__main__":
    main()
