"""This module holds every number that decides which trials a seed gives.

They were tuned for speed, but teachers hand out seeds and saved runs continue from them. A change to any of
them, or to the order of a game's choices, needs a new `STREAM_VERSION`.
"""

STREAM_VERSION = 2
"""This number names today's random streams. Each saved run records the version that made it."""

# Blocks double in size from the first, up to their sampler's largest.
FIRST_BLOCK = 2**10
PLAIN_BLOCK = 2**18
"""The plain sampler's largest block has so many trials that threads seldom wait for the interpreter."""
PLAIN_BLOCK_OF_LARGE_STATES = 2**17
LARGE_STATE_BYTES = 20
PATH_BLOCKS = {1: 2**23, 2: 2**21}
"""A path table's largest block depends on the bytes in an entry's number."""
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
"""A table follows at most this many steps, since a game may have no last step."""

# Path tables
MOST_OPEN_STATE_BYTES = 2**25
LEAST_FINISHED_SHARE = 0.3
"""Below this share of finished paths, playing from the start is as quick."""
LEAST_OWNED_BYTE_ENTRIES = 224
"""A path table has entries of one byte if finished paths own at least this many of the 256.

Byte entries are counted two at a time, and are worth having when few of them are spare.
"""

# Jump tables
JUMP_TABLE_SIZE = 2**18
"""One jump has about this many entries, so that they stay in the processor's cache."""
BRISK_GROWTH = 1.25
"""Positions grow briskly when one toss multiplies their number by more than this."""
TOSSES_AFTER_BRISK_GROWTH = 9
"""After brisk growth at least this many tosses as large are to come, so a hopeless table is left early."""
FEWEST_TOSSES = 3
MOST_TOSSES = 16
MOST_WEIGHTED_TOSSES = 10

RIDERS_DIVISOR = 2
"""Finished trials ride along, and use up draws, until fewer than one in this many are playing.

Setting a trial aside costs more than several steps.
"""
