"""A PettingZoo environment over the same rules: `env("high-noon")`."""

from importlib import import_module

try:
    import_module("pettingzoo")  # It brings gymnasium and numpy with it.
except ModuleNotFoundError as error:
    raise ModuleNotFoundError(
        f"sixgun's PettingZoo environment needs {error.name}, which comes with the `rl` extra: "
        "in sixgun's folder, run  pip install '.[rl]'",
        name=error.name,
    ) from None

from .environment import GunfightEnv

env = GunfightEnv

__all__ = ["GunfightEnv", "env"]
