"""Each game is one folder here and one line below. Its view, presets and explanation are optional."""

GAMES = {
    "jai-alai": "gamesim_gui.games.jai_alai.game:JaiAlaiGame",
    "plinko": "gamesim_gui.games.plinko.game:PlinkoGame",
    "monty-hall": "gamesim_gui.games.monty_hall.game:MontyHallGame",
}
