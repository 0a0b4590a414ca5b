"""The two ways in which a record can be wrong."""

__all__ = ["IllegalRecord", "MalformedRecord", "RecordError"]


class RecordError(ValueError):
    def __init__(self, message: str, action: int | None = None) -> None:
        super().__init__(message)
        self.action = action
        """The index of the first wrong or missing action, if play got that far."""


class MalformedRecord(RecordError):
    """It is not a record, or not of a game, rules version and table that are known here."""


class IllegalRecord(RecordError):
    """It is a record, but the rules do not allow its actions, shuffles or result."""
