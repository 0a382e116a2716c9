"""What a pipeline step is."""

from abc import ABC, abstractmethod
from collections.abc import Collection, Mapping
from pathlib import Path

from groundswell.annotations.batch import Batch


class Resource(ABC):
    """Annotates a batch in place. Its constructor's keyword arguments are its options in a pipeline file."""

    needs: Collection[str] = ()
    """The annotation types that an earlier step must make. A type in a named set is `set:Type`."""

    makes: Collection[str] = ()
    """The annotation types that it adds."""

    features: Mapping[str, Mapping[str, Collection[object] | None]] | None = None
    """For `rules check`: the features that it gives each type, with their values if those are known."""

    files: Collection[Path] = ()
    """The files that decide its results. A collection is analysed again when one of them changes."""

    @abstractmethod
    def __call__(self, batch: Batch) -> None: ...


def qualified(set_name: str, type_name: str) -> str:
    """A type's name in `needs` and `makes`."""
    return f"{set_name}:{type_name}" if set_name else type_name
