"""`python -m gamesim_gui` is the `gamesim` command."""

import sys

from gamesim_gui.cli.main import main

sys.exit(main())
