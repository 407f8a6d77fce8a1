"""Every refusal has a status, and one shape: {"error": {"code", "message", "details"}}."""

from bagh.app.schema import View
from bagh.errors import BaghError, InputError

_STORAGE_STATUSES = {"disk-full": 507, "database-damaged": 503}


class Refusal(BaghError):
    """An error with the HTTP status that it is answered with."""

    def __init__(self, status: int, message: str, code: str, **details: str | int) -> None:
        super().__init__(message, code, **details)
        self.status = status


class Cause(View):
    """Why something was refused. `code` and `details` let a client say it in its own words."""

    code: str
    message: str
    details: dict[str, str | int]

    @classmethod
    def of(cls, error: BaghError) -> "Cause":
        """The cause of one of bagh's errors."""
        return cls(code=error.code, message=str(error), details=error.details)


class Problem(View):
    """The body of every refusal."""

    error: Cause


def too_large(limit: int) -> Refusal:
    """The refusal of a body."""
    return Refusal(413, f"a request may hold at most {limit} bytes", "too-large", limit=limit)


def status_of(error: BaghError) -> int:
    """The HTTP status of any of bagh's errors."""
    if isinstance(error, Refusal):
        return error.status
    return 422 if isinstance(error, InputError) else _STORAGE_STATUSES.get(error.code, 409)
