"""python -m scripts.compare FOLDER

FOLDER holds peers/rpart/*.json and peers/weka/*.json, and the tables that they name.
"""

import argparse
import sys
from itertools import chain
from pathlib import Path

from . import j48, rpart


def main() -> int:
    parser = argparse.ArgumentParser(usage=__doc__)
    parser.add_argument("folder", type=Path)
    folder = parser.parse_args().folder
    passed = failed = 0
    for name, differences in chain(rpart.compare_all(folder), j48.compare_all(folder)):
        print(f"{name:<56} {'DIFFERS' if differences else 'same'}")
        for difference in differences[:10]:
            print(f"    {difference}")
        passed, failed = passed + (not differences), failed + bool(differences)
    print(f"{passed} the same, {failed} different")
    return bool(failed)


sys.exit(main())
