"""Every number that decides which trials a seed gives.

They were tuned for speed, but teachers hand out seeds and saved runs continue from them. A change to any of
them, or to the order of a game's choices, needs a new `STREAM_VERSION`.
"""

STREAM_VERSION = 2
"""The version of today's random streams. Each saved run records the one that made it."""

# Blocks double in size from the first, up to their sampler's largest.
FIRST_BLOCK = 2**10
PLAIN_BLOCK = 2**18
"""The most trials that the plain sampler plays at once: enough that threads seldom wait for the GIL."""
PLAIN_BLOCK_OF_LARGE_STATES = 2**17
LARGE_STATE_BYTES = 20
PATH_BLOCKS = {1: 2**23, 2: 2**21}
"""The most trials that a path table plays at once, by whether each draws one byte or two."""
JUMP_BLOCK = 2**20

# Tables take time to make, so the further a run goes, the larger the tables that it repays.
MEDIUM_RUN = 2**16
LONG_RUN = 2**22
VERY_LONG_RUN = 2**25
PATHS_IN_A_MEDIUM_RUN = 2**16
PATHS_IN_A_LONG_RUN = 2**20
POSITIONS_IN_A_MEDIUM_RUN = 2**15
POSITIONS_IN_A_LONG_RUN = 3 * 2**19
MOST_TABLED_STEPS = 1000
"""The most steps that a sampler's lookup table covers, since a game may have no last step."""

# Path tables
MOST_OPEN_STATE_BYTES = 2**25
LEAST_FINISHED_SHARE = 0.3
"""The least share of trials that must end inside a path table, for it to save any time."""
LEAST_OWNED_BYTE_ENTRIES = 224
"""How many of a byte's 256 values must end the game, for a path table to draw one byte and not two.

Single bytes are counted two at a time, which pays when few trials need a second draw.
"""

# Jump tables
JUMP_TABLE_SIZE = 2**18
"""About how many entries one lookup of a jump table grows to, by taking in tosses. It fits the cache."""
BRISK_GROWTH = 1.25
"""A jump table in the making grows briskly if one toss multiplies its positions by more than this."""
TOSSES_AFTER_BRISK_GROWTH = 9
"""How many more tosses a briskly growing jump table is assumed to need, each as large as the last.

That estimate lets a table which would pass its size limit be given up early.
"""
FEWEST_TOSSES = 3
MOST_TOSSES = 16
MOST_WEIGHTED_TOSSES = 10

RIDERS_DIVISOR = 2
"""Finished trials are dropped from the arrays once fewer than one trial in this many is still playing.

Until then they use up draws, since dropping them costs more than several steps.
"""
