"""The `axfp` program inside the package, for work that takes far longer than starting it."""

from __future__ import annotations

import json
import os
import subprocess
import sys
import tempfile
from importlib.util import find_spec
from pathlib import Path

from axfp import _core
from axfp._core import InputError, RtlError, ToolError
from axfp._reports import Report

PROGRAM = Path(_core.__file__).parent / "bin" / "axfp"

# Tells the library and the program which Python has the tools of the extra `rtl`.
if find_spec("pyosys"):
    os.environ["AXFP_PYTHON"] = sys.executable

_ERRORS = {1: RtlError, 2: InputError}


def sweep_row(words: list[str]) -> Report:
    """The row of a sweep of one design. `words` follow `axfp sweep`."""
    with tempfile.TemporaryDirectory(prefix="axfp-") as folder:
        command = [str(PROGRAM), "sweep", *words, "--out", folder]
        run = subprocess.run(command, capture_output=True, text=True, errors="replace", check=False)
        text = run.stdout.rpartition("\nReport: ")[0]
        if run.returncode != 0:
            raise _ERRORS.get(run.returncode, ToolError)((text + run.stderr).strip())
        rows = json.loads(Path(folder, "sweep.json").read_bytes())["rows"]
    if len(rows) != 1:
        raise InputError(f"these options name {len(rows)} designs: use 'axfp sweep' for lists")
    return Report._parse(json.dumps(rows[0]), text)
