"""Random trials: draws, blocks, and the samplers that play them."""
