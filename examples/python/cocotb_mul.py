"""A cocotb testbench for axfp_mul, with axfp as its scoreboard.

sudo apt install iverilog && pip install cocotb
python examples/python/cocotb_mul.py
"""

import argparse
import random
import sys
from collections import deque
from pathlib import Path
from typing import Any

import cocotb
from cocotb.clock import Clock
from cocotb.triggers import FallingEdge, ReadOnly
from cocotb_tools.check_results import get_results
from cocotb_tools.runner import get_runner

import axfp

OPERATIONS = 1000
# The same design twice: as the RTL's parameters, and as keywords. Core 3 is axfp_pkg::CoreMitchell.
PARAMETERS = {"ExpBits": 8, "FracBits": 7, "Core": 3}
MUL = axfp.Mul("bf16", core="mitchell")


@cocotb.test(timeout_time=1, timeout_unit="ms")
async def random_operations_under_stalls(dut: Any) -> None:
    units = {
        (rm, ftz): MUL.replace(round=direction, denorm=rule)
        for rm, direction in enumerate(["nearest", "zero", "down", "up"])
        for ftz, rule in enumerate(["allow", "ftz"])
    }
    Clock(dut.clk_i, 10, "ns").start()
    dut.rst_ni.value = dut.valid_i.value = dut.tag_i.value = 0
    for _ in range(2):
        await FallingEdge(dut.clk_i)
    dut.rst_ni.value = 1

    scoreboard: deque[tuple[str, axfp.Bits]] = deque()
    checked = 0
    while checked < OPERATIONS:
        a, b, mode = random.getrandbits(16), random.getrandbits(16), random.choice(list(units))
        dut.a_i.value, dut.b_i.value = a, b
        dut.rm_i.value, dut.ftz_i.value = mode
        dut.valid_i.value = random.random() < 0.8
        dut.ready_i.value = random.random() < 0.8

        # These are the handshakes that the next rising edge completes.
        await ReadOnly()
        if dut.valid_i.value and dut.ready_o.value:
            scoreboard.append((f"{a:04X} x {b:04X} in {units[mode]}", units[mode].bits(a, b)))
        if dut.valid_o.value and dut.ready_i.value:
            operation, expected = scoreboard.popleft()
            assert (int(dut.result_o.value), int(dut.flags_o.value)) == expected, operation
            checked += 1
        await FallingEdge(dut.clk_i)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__.partition("\n")[0])
    parser.add_argument("--rtl-dir", type=Path, default=Path(__file__).resolve().parents[2] / "rtl")
    parser.add_argument("--out", type=Path, default="out/cocotb")
    options = parser.parse_args()

    runner = get_runner("icarus")
    rtl = options.rtl_dir.resolve()
    runner.build(
        sources=[rtl / "axfp_pkg.sv", rtl / "axfp_mul.sv"],
        build_args=["-y", str(rtl), "-Y", ".sv"],
        hdl_toplevel="axfp_mul",
        parameters=PARAMETERS,
        build_dir=options.out,
        timescale=("1ns", "1ps"),
        always=True,
    )
    tests, failures = get_results(runner.test(Path(__file__).stem, "axfp_mul"))
    sys.exit(0 if tests > 0 and failures == 0 else 1)


if __name__ == "__main__":
    main()
