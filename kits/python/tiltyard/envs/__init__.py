"""The games as PettingZoo and Gymnasium environments, on tiltyard's own rules.

::

    from tiltyard import envs

    env = envs.aec("checkers", rules="ece141")

Keywords that are not named here set the game's options, as ``--set`` does.
"""

from __future__ import annotations

from dataclasses import replace

try:
    import gymnasium

    from ._gymnasium import SeatEnv
    from ._pettingzoo import AECEnv, ParallelEnv
except ModuleNotFoundError as error:
    if error.name not in ("gymnasium", "numpy", "pettingzoo"):
        raise
    advice = f'tiltyard.envs needs {error.name}: pip install "tiltyard[learn]"'
    raise ModuleNotFoundError(advice, name=error.name) from None

__all__ = ["AECEnv", "ParallelEnv", "SeatEnv", "aec", "gym", "parallel"]

gymnasium.register("Tiltyard-v0", "tiltyard.envs:SeatEnv")


def aec(game: str, *, render_mode: str | None = None, **options: object) -> AECEnv:
    """Return a PettingZoo environment in which the seats act one at a time."""
    return AECEnv(game, render_mode=render_mode, **options)


def parallel(game: str, *, render_mode: str | None = None, **options: object) -> ParallelEnv:
    """Return a PettingZoo environment in which the seats act together, for a game in which they do."""
    return ParallelEnv(game, render_mode=render_mode, **options)


def gym(
    game: str,
    opponent: str = "stock:random",
    *,
    seat: str | int | None = None,
    render_mode: str | None = None,
    **options: object,
) -> SeatEnv:
    """Return a Gymnasium environment for one seat against a stock bot.

    ``seat`` is a name or a number. By default it is the first that the opponent leaves free.
    """
    env = SeatEnv(game, opponent, seat=seat, render_mode=render_mode, **options)
    # As `gymnasium.make` would have left it, had it added no wrappers.
    arguments = {"game": game, "opponent": opponent, "seat": seat, "render_mode": render_mode, **options}
    env.spec = replace(gymnasium.spec("Tiltyard-v0"), kwargs=arguments)
    return env
