"""The exact odds against those of an independent solver, through the real command."""

import json

import pytest

from gamesim_gui.cli.main import main
from tests.support import DATA

REFERENCE = json.loads((DATA / "exact.json").read_text())


@pytest.mark.parametrize("command", REFERENCE)
def test_exact_odds_match_and_a_seeded_run_fits_them(command, capsys):
    assert main([*command.split(), "--trials", "200000", "--seed", "1", "--json"]) == 0
    rates = json.loads(capsys.readouterr().out)["rates"]
    assert set(REFERENCE[command]) <= {rate["name"] for rate in rates}
    for rate in rates:
        chance = REFERENCE[command].get(rate["name"], 0)
        assert rate["exact"] == pytest.approx(chance, abs=1e-12), rate["name"]
        spread = (rate["of"] * chance * (1 - chance)) ** 0.5
        assert abs(rate["hits"] - rate["of"] * chance) <= 4.5 * spread + 2 * (0 < chance < 1), rate["name"]
