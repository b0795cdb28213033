"""`python -m gamesim_gui` is the `gamesim` command."""

import sys

from gamesim_gui.cli.main import main

if __name__ == "__main__":
    if getattr(sys, "frozen", False):  # a bundle starts the workers of `grade` by running itself again
        from multiprocessing import freeze_support

        freeze_support()
    sys.exit(main())
