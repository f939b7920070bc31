"""The ``ktour`` command."""

import os
import signal
import sys
from typing import NoReturn

from ktour._native import run_program


def main() -> NoReturn:
    """Runs the command line, and ends the process."""
    # The program handles Ctrl-C itself, and Python's handler would keep the signal from ending it.
    if signal.getsignal(signal.SIGINT) is signal.default_int_handler:
        signal.signal(signal.SIGINT, signal.SIG_DFL)
    # A search that was abandoned at a limit may still be running, so the interpreter is not shut down under it.
    os._exit(run_program(["ktour", *sys.argv[1:]], sys.executable, __file__))


if __name__ == "__main__":
    main()
