"""Living in the user's process: signals, threads, missing tools, and the command."""

import os
import signal
import subprocess
import sys
import time
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

import numpy as np
import pytest

import axfp
from helpers import assert_same_bits, python

# A second thread sends the signal, which it can only if the job has released the GIL. Each job
# would take days.
INTERRUPTED = """
import os, signal, threading, numpy as np, axfp
signal.signal(signal.SIGINT, signal.default_int_handler)
mul, dot = axfp.Mul(), axfp.Dot("bf16", core="mitchell")
wide = np.broadcast_to(np.float32(1.5), (2048, 2**30))
threading.Timer(0.5, os.kill, [os.getpid(), signal.SIGINT]).start()
try:
    {}
except KeyboardInterrupt:
    print("stopped", mul(2, 3), dot.matmul([2], [4]))
"""


@pytest.mark.parametrize(
    "job",
    [
        "dot.matmul(wide, wide.T)",
        "dot.matmul(wide, wide.T, engine='model')",
        "mul.verify(random=10**14, engines=['model', 'cpu'])",
    ],
)
def test_ctrl_c_stops_a_job_and_leaves_the_unit_usable(job: str) -> None:
    run = python("-c", INTERRUPTED.format(job))
    assert run.stdout == "stopped 6.0 8.0\n", run.stderr


def test_ctrl_c_ends_a_running_tool() -> None:
    Path("verilator").write_text(
        "#!/bin/sh\necho $$ > $NOTE.new && mv $NOTE.new $NOTE\nexec sleep 500\n"
    )
    Path("verilator").chmod(0o755)
    note = Path("tool").resolve()
    script = "import axfp, signal\nsignal.signal(signal.SIGINT, signal.default_int_handler)\n"
    script += "axfp.Mul(cache='cache')(1, 2, engine='rtl')"
    variables = {**os.environ, "PATH": f"{Path.cwd()}:{os.environ['PATH']}", "NOTE": str(note)}
    with subprocess.Popen(
        [sys.executable, "-c", script], env=variables, stderr=subprocess.PIPE
    ) as run:
        while not note.exists() and run.poll() is None:
            time.sleep(0.05)
        run.send_signal(signal.SIGINT)
        assert run.communicate(timeout=120)[1].endswith(b"KeyboardInterrupt\n")
    assert not Path("/proc", note.read_text().strip()).exists()


def test_threads_share_a_unit() -> None:
    dot = axfp.Dot("bf16", core="mitchell")
    matrices = np.random.default_rng(1).normal(size=(8, 70, 70))
    with ThreadPoolExecutor(4) as threads:
        products = list(threads.map(dot.matmul, matrices, matrices))
    assert_same_bits(np.stack(products), dot.matmul(matrices, matrices))


def test_computing_needs_no_tool_and_no_pytorch(monkeypatch: pytest.MonkeyPatch) -> None:
    monkeypatch.setenv("PATH", "/nowhere")
    script = """
import sys, axfp
mul = axfp.Mul("bf16", core="mitchell", cache="empty")
print(mul(3, 3), axfp.Dot("bf16").matmul([1, 2], [3, 4]), "torch" in sys.modules)
mul(3, 3, engine="rtl")"""
    run = python("-c", script)
    assert run.stdout == "8.0 11.0 False\n"
    assert "axfp.ToolError" in run.stderr
    assert "verilator" in run.stderr.lower()


def test_the_command_is_inside() -> None:
    assert python("-m", "axfp", "--version").stdout == f"axfp {axfp.__version__}\n"
    assert python("-m", "axfp", "eval", "mul", "--format", "fp17").returncode == 2
