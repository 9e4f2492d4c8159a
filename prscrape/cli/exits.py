"""The exit codes. Where several apply, the lowest wins."""

from enum import IntEnum


class ExitCode(IntEnum):
    BAD_INPUT = 1
    USAGE = 2
    NOT_SHOWN = 3
    NOT_MET = 4
    PENDING = 8
    CLOSED_PIPE = 141  # what a shell reports for SIGPIPE


# For each result of a verdict but a pass.
CODES_OF_RESULTS = {"unknown": ExitCode.NOT_SHOWN, "fail": ExitCode.NOT_MET, "pending": ExitCode.PENDING}
