"""Settings drawn at random, against C on the same settings. BENCHMARK_SEED draws others."""

import json
import os
import random
from statistics import geometric_mean
from typing import NamedTuple

from measure import GAMESIM, compiled, millions, output

SETTINGS_A_GAME = 8
C_SECONDS = 0.8


def jai_alai(dice):
    teams, target, step = dice.randint(3, 12), dice.randint(1, 15), dice.choice([0, 0, 0.1])
    doubling = dice.choice([0, teams, dice.randint(1, 30)])
    skills = f" --skills {','.join(f'{1 + team * step:g}' for team in range(teams))}" if step else ""
    flags = f"jai-alai --teams {teams} --target {target} --double-from {doubling}{skills}"
    return flags, [teams, target, doubling, step], 1, lambda name: name.startswith("1-")


def plinko(dice):
    slots, rows = dice.randint(1, 26), dice.randint(1, 200)
    right = dice.choice([0.5, round(dice.uniform(0.3, 0.7), 2)])
    flags = f"plinko {f'--slots {slots}' if slots > 1 else '--no-walls'} --rows {rows} --right {right}"
    middle = (slots - 1 if slots > 1 else rows) // 2 + 1
    return flags, [slots, rows, right], slots, lambda name: name.endswith(f">{middle}")


def monty_hall(dice):
    doors, knowing = dice.randint(3, 100), dice.randint(0, 1)
    cars = dice.randint(1, min(5, doors - 2))
    opens = dice.randint(1, doors - 1 - (cars if knowing else 1))
    flags = f"monty-hall --doors {doors} --cars {cars} --opens {opens}{'' if knowing else ' --no-knowing'}"
    return flags, [doors, cars, opens, knowing], 1, lambda name: name == "switch"


class Comparison(NamedTuple):
    flags: str
    c_rate: float
    rate: float
    agrees: bool

    @property
    def ratio(self):
        return self.rate / self.c_rate


def compare(flags, arguments, streams, counted):
    """Time C and GameSim on one thread. Their results agree if they are within four standard errors."""

    def in_c(trials):
        command = [compiled("any-settings"), flags.split()[0], *map(str, [trials, *arguments])]
        return map(float, output(command, OMP_NUM_THREADS="1").split())

    each = int(next(in_c(10**6)) * C_SECONDS / streams)
    c_rate, theirs = in_c(trials := each * streams)
    run = json.loads(output([*GAMESIM, *flags.split(), "--json", "--threads", "1", "--trials", str(each)]))
    ours = sum(rate["hits"] for rate in run["rates"] if counted(rate["name"])) / trials
    # C prints five decimals.
    apart = max(0, abs(ours - theirs) - 5e-6) / (2 * max(ours * (1 - ours), 1 / trials) / trials) ** 0.5
    return Comparison(flags, c_rate, trials / run["seconds"], apart < 4)


def comparisons():
    dice = random.Random(os.environ.get("BENCHMARK_SEED", "1"))
    for draw in (jai_alai, plinko, monty_hall):
        for _ in range(SETTINGS_A_GAME):
            yield compare(*draw(dice))


def against_c():
    yield "Settings", "C", "GameSim", "Ratio", "Results agree"
    ratios = {}
    for each in comparisons():
        ratios.setdefault(each.flags.split()[0], []).append(each.ratio)
        named = each.flags.partition(" --skills")[0] + " --skills …" * ("skills" in each.flags)
        rates = millions(each.c_rate), millions(each.rate)
        yield f"`{named}`", *rates, f"{each.ratio:.2f}×", "yes" if each.agrees else "NO"
    for name, found in [*ratios.items(), ("all", [ratio for each in ratios.values() for ratio in each])]:
        yield (
            f"Geometric mean and worst: {name}",
            "",
            "",
            f"{geometric_mean(found):.2f}×, {min(found):.2f}×",
            "",
        )
