"""The models by name. Each is imported when it is asked for."""

from collections.abc import Iterator, Mapping
from importlib import import_module

from .base import Model

PLACES = {
    "popular": "popular.Popular",
    "trending": "trending.Trending",
    "stereotype": "stereotype.Stereotype",
    "association": "association.Association",
    "content": "content.Content",
    "item-knn": "item_knn.ItemKNN",
    "user-knn": "user_knn.UserKNN",
    "recursive": "recursive.Recursive",
    "rp3beta": "rp3beta.RP3Beta",
    "ease": "ease.Ease",
    "als": "als.ALS",
    "svd": "svd.SVD",
    "auto": "auto.Auto",
    "factors": "factors.Factors",
}


class Registry(Mapping[str, type[Model]]):
    def __init__(self, places: Mapping[str, str]) -> None:
        self.places = places

    def __getitem__(self, name: str) -> type[Model]:
        module, attribute = self.places[name].split(".")
        return getattr(import_module(f".{module}", __package__), attribute)

    def __contains__(self, name: object) -> bool:
        return name in self.places

    def __iter__(self) -> Iterator[str]:
        return iter(self.places)

    def __len__(self) -> int:
        return len(self.places)


MODELS = Registry(PLACES)
# What a blend may hold. `effects` needs `Side.facts`, so nobody can ask for it by name.
MEMBERS = Registry(PLACES | {"effects": "effects.Effects"})
