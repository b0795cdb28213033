"""The benchmark: `python tests/benchmarks [PART ...]`. It prints Markdown tables, and asserts nothing.

It needs a C compiler with OpenMP, py-spy, and Linux or macOS. Each ratio is of two things timed in turn.
"""

import compileall
import os
import platform
import sys

import headline
import numpy as np
import random_settings
import terminal_speed
import window_speed
from measure import HERE

PARTS = {
    "memory": terminal_speed.memory,
    "headline": headline.table,
    "engine": terminal_speed.against_c,
    "random": random_settings.against_c,
    "interfaces": window_speed.interfaces,
    "smoothness": window_speed.smoothness,
    "responsiveness": window_speed.responsiveness,
    "features": terminal_speed.features,
    "linearity": terminal_speed.linearity,
    "growth": terminal_speed.growth,
}

# An installed copy is compiled already, even where Python is told to write no bytecode.
compileall.compile_dir(HERE.parent.parent / "gamesim_gui", quiet=1)
print(
    f"{platform.machine()}, {os.cpu_count()} cores,",
    f"Python {platform.python_version()}, numpy {np.__version__}",
)
for name in sys.argv[1:] or PARTS:
    rows = iter(PARTS[name]())
    titles = next(rows)
    print(f"\n### {name}\n\n| {' | '.join(titles)} |\n|{'---|' * len(titles)}")
    for row in rows:
        print(f"| {' | '.join(row)} |", flush=True)
