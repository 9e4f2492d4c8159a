"""The exit codes. Where several apply, the lowest wins."""

from enum import IntEnum


class ExitCode(IntEnum):
    BAD_INPUT = 1
    USAGE = 2
    REQUIRE_NOT_MET = 3
    JQ_NOT_MET = 4
    CLOSED_PIPE = 141  # what a shell reports for SIGPIPE
