"""The flags that settings have in the terminal, and the command that repeats a run."""

from gamesim_gui.engine.run import Run
from gamesim_gui.engine.settings import Trait
from gamesim_gui.report.game import Game


def flag_of(name: str) -> str:
    return f"--{name.replace('_', '-')}"


def command_for(run: Run[Game]) -> str:
    """Return the command that repeats a run, with a line for each stream if their trials differ."""
    game = run.game
    settings = run.game.settings
    parts = ["gamesim", game.name]
    for name, field in type(settings).model_fields.items():
        chosen = getattr(settings, name)
        if chosen != field.default and Trait.LABEL not in field.metadata:
            parts.append(flag_of(f"no_{name}" if chosen is False else name))
            if field.annotation is not bool:
                value = settings.text(name).replace(", ", ",")
                parts.append(f'"{value}"' if " " in value else value)  # double quotes suit every shell
    command = f"{' '.join(parts)} --seed {run.seed}"
    if len(set(run.trials)) == 1:
        return f"{command} --trials {run.trials[0]}"
    counts = zip(game.stream_names, run.trials, strict=True)
    return "\n".join(
        f"{command} --{game.stream_noun} {name} --trials {trials}" for name, trials in counts if trials
    )
