"""This package makes random trials. It has the draws, the blocks, and the samplers that play them."""
