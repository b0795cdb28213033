"""How rules are written, and the drivers that play them on given choices or on every possible one."""
