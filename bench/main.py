"""Times tilepath through each interface, beside its peers. Prints Markdown tables."""

import argparse
import subprocess
import sys
import tempfile
import time
import traceback
from pathlib import Path

from files import batches, bulk, start
from lengths import lengths
from rig import Refused, Rig
from search import search
from singles import singles
from stress import soak, stress

PARTS = {p.__name__: p for p in (start, batches, bulk, singles, search, lengths, stress, soak)}
PATHS = {
    "--released": "an earlier binary to compare with",
    "--data": "a folder of published boards, with the files that docs/performance.md names",
    "--aoj0121": "an accepted program for the 2x4",
    "--hdu1043": "an accepted program for the 3x3",
}


def existing(path: str) -> Path:
    if not Path(path).exists():
        raise argparse.ArgumentTypeError(f"{path} does not exist")
    return Path(path).resolve()


def main() -> None:
    parser = argparse.ArgumentParser("scripts/bench", description=__doc__)
    parser.add_argument("parts", nargs="*", choices=PARTS, help="all, if none is named")
    parser.add_argument(
        "--binary", type=existing, default=f"{Path(__file__).parents[1]}/build/tilepath"
    )
    for option, meaning in PATHS.items():
        parser.add_argument(option, type=existing, help=meaning)
    parser.add_argument("--scale", type=float, default=1, help="multiplies the size of each sample")
    parser.add_argument("--only", default="", help="only the rows whose names match this pattern")
    parser.add_argument("--soak-minutes", type=float, default=1)
    given = vars(parser.parse_args())

    parts = given.pop("parts") or PARTS
    failed = []
    with tempfile.TemporaryDirectory() as scratch:
        rig = Rig(Path(scratch), **given)
        for name in parts:
            began = time.monotonic()
            try:
                PARTS[name](rig)
            except (OSError, Refused, RuntimeError, subprocess.CalledProcessError) as error:
                traceback.print_exception(error)  # The other parts are still worth running.
                failed.append(name)
            print(f"\n({name} took {time.monotonic() - began:.0f} s)")
    if failed:
        sys.exit(f"failed: {', '.join(failed)}")


if __name__ == "__main__":
    main()
