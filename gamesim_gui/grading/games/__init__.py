"""Each game's usual mistakes and its assignment, in the module of its name. `catalogue` lists them."""
