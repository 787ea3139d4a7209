"""Yosys's -V, -s SCRIPT and -p COMMANDS, on the pyosys beside this file or in this Python."""

import argparse
import os
import signal
import sys


def main() -> None:
    signal.signal(signal.SIGINT, signal.SIG_DFL)
    sys.path.insert(0, os.path.dirname(os.path.realpath(__file__)))
    from pyosys import libyosys

    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("-V", action="store_true")
    parser.add_argument("-s", metavar="SCRIPT")
    parser.add_argument("-p", metavar="COMMANDS", action="append", default=[])
    options = parser.parse_args()
    if options.s:
        libyosys.run_pass("script " + options.s)
    for commands in options.p:
        libyosys.run_pass(commands)
    libyosys.log_flush()
    print(libyosys.Globals.yosys_version_str)


main()
