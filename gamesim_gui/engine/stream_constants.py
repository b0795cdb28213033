"""Every number that decides which trials a seed gives.

They were tuned for speed, but teachers hand out seeds and saved runs continue from them. A change to any
of them, or to the order of a game's choices, needs a new `STREAM_VERSION`.
"""

STREAM_VERSION = 2
"""Saved runs name it."""

# Blocks double in size from the first, up to their sampler's largest.
FIRST_BLOCK = 2**10
PLAIN_BLOCK, PLAIN_BLOCK_OF_LARGE_STATES = 2**18, 2**17
"""Enough that threads seldom wait for the interpreter."""
LARGE_STATE_BYTES = 20
PATH_BLOCKS = {1: 2**23, 2: 2**21}
"""By the bytes in an entry's number."""
JUMP_BLOCK = 2**20

# Tables take time to make, so the further a run goes, the larger the tables that it repays.
MEDIUM_RUN, LONG_RUN, VERY_LONG_RUN = 2**16, 2**22, 2**25
PATHS_IN_A_MEDIUM_RUN, PATHS_IN_A_LONG_RUN = 2**16, 2**20
POSITIONS_IN_A_MEDIUM_RUN, POSITIONS_IN_A_LONG_RUN = 2**15, 3 * 2**19
MOST_TABLED_STEPS = 1000
"""For a game with no last step."""

# Path tables
MOST_OPEN_STATE_BYTES = 2**25
LEAST_FINISHED_SHARE = 0.3
"""Below this share of finished paths, playing from the start is as quick."""
LEAST_OWNED_BYTE_ENTRIES = 224
"""Of 256. Byte entries are counted two at a time, and are worth having when few of them are spare."""

# Jump tables
JUMP_TABLE_SIZE = 2**18
"""Entries for one jump, so that they stay in the processor's cache."""
BRISK_GROWTH, TOSSES_AFTER_BRISK_GROWTH = 1.25, 9
"""Positions that grow so fast have at least this many tosses like it to come, so a hopeless table is
left early.
"""
FEWEST_TOSSES, MOST_TOSSES, MOST_WEIGHTED_TOSSES = 3, 16, 10

RIDERS_DIVISOR = 2
"""Setting a trial aside costs more than several steps, so finished ones ride along, and use up draws,
until fewer than one in this many are playing."""
