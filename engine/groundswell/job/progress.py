"""What a run tells whoever is watching it."""


class Progress:
    """Shows nothing. A subclass overrides what it wants to hear of."""

    def stage(self, name: str, total: int | None = None) -> None:
        """A stage begins. Its `total` of work is known only for some."""

    def advance(self, work: int, documents: int) -> None:
        """Part of the stage's work is done."""
