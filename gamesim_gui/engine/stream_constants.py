"""This module holds every number that decides which trials a seed gives.

They were tuned for speed, but teachers hand out seeds and saved runs continue from them. A change to any of
them, or to the order of a game's choices, needs a new `STREAM_VERSION`.
"""

STREAM_VERSION = 2
"""This number names today's random streams. Each saved run records the version that made it."""

# Blocks double in size from the first, up to their sampler's largest.
FIRST_BLOCK = 2**10
PLAIN_BLOCK = 2**18
"""The plain sampler plays at most this many trials at once: enough that threads seldom wait for the GIL."""
PLAIN_BLOCK_OF_LARGE_STATES = 2**17
LARGE_STATE_BYTES = 20
PATH_BLOCKS = {1: 2**23, 2: 2**21}
"""A path table plays at most this many trials at once, by whether each trial draws one byte or two."""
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
"""A sampler's lookup table covers at most this many steps of a game, since a game may have no last step."""

# Path tables
MOST_OPEN_STATE_BYTES = 2**25
LEAST_FINISHED_SHARE = 0.3
"""A path table is used only if at least this share of trials end inside it. Otherwise it saves no time."""
LEAST_OWNED_BYTE_ENTRIES = 224
"""A path table draws one byte a trial, and not two, if at least this many of the 256 values end the game.

Single bytes are counted two at a time, which pays when few trials need a second draw.
"""

# Jump tables
JUMP_TABLE_SIZE = 2**18
"""One lookup of a jump table takes in more tosses until it has about this many entries, to fit the cache."""
BRISK_GROWTH = 1.25
"""A jump table in the making is growing briskly if one toss multiplies its positions by more than this."""
TOSSES_AFTER_BRISK_GROWTH = 9
"""A briskly growing jump table is assumed to need this many more tosses, each as large as the last.

That estimate lets a table which would pass its size limit be given up early.
"""
FEWEST_TOSSES = 3
MOST_TOSSES = 16
MOST_WEIGHTED_TOSSES = 10

RIDERS_DIVISOR = 2
"""Finished trials are dropped from the arrays once fewer than one trial in this many is still playing.

Until then they use up draws, since dropping them costs more than several steps.
"""
