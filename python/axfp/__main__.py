"""The `axfp` command, which is the program inside the package."""

import os
import signal
import sys
from pathlib import Path
from typing import NoReturn

from axfp import _core


def main() -> NoReturn:
    # Python ignores these, and the program would inherit that.
    for number in (signal.SIGPIPE, signal.SIGXFSZ):
        signal.signal(number, signal.SIG_DFL)
    os.execv(Path(_core.__file__).parent / "bin" / "axfp", ["axfp", *sys.argv[1:]])


if __name__ == "__main__":
    main()
