"""The exit codes of the commands."""

from enum import IntEnum


class ExitCode(IntEnum):
    """A reason for a nonzero exit. If several apply, the lowest is used."""

    BAD_INPUT = 1
    USAGE = 2
    NOT_SHOWN = 3
    NOT_MET = 4
    PENDING = 8
    CLOSED_PIPE = 141  # what a shell reports for SIGPIPE


# The exit code for each result of `checks` or `gate` other than "pass".
EXIT_CODE_BY_RESULT = {"unknown": ExitCode.NOT_SHOWN, "fail": ExitCode.NOT_MET, "pending": ExitCode.PENDING}
