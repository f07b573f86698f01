import sys
from pathlib import Path

# These tests start the binary with the end-to-end tests' helpers.
sys.path.append(str(Path(__file__).resolve().parents[1] / "e2e"))
