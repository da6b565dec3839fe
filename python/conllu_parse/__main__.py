"""Runs the command that the wheel holds."""

import os
import subprocess
import sys

from ._command import COMMAND


def main() -> None:
    arguments = [str(COMMAND), *sys.argv[1:]]
    if sys.platform == "win32":  # where exec does not wait
        sys.exit(subprocess.call(arguments))
    os.execv(COMMAND, arguments)


if __name__ == "__main__":
    main()
