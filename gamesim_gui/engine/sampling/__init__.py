"""Random trials: the draws, the blocks, and the samplers that play them."""
