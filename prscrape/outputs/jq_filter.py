"""Filter JSON through a jq expression."""

import jq  # type: ignore[import-not-found]
import msgspec

from prscrape.outputs.json_text import to_json
from prscrape.outputs.safe import printable

# The binding takes `halt_error` for a quiet end, which would let a gate pass.
_PRELUDE = "def halt_error: error; def halt_error($status): error; "


class JqFilter:
    """A compiled jq expression. It raises `ValueError` if it does not compile, or fails on a document."""

    def __init__(self, expression: str) -> None:
        if not expression.strip():  # jq takes it for `.`, so an unset shell variable would pass any gate
            raise ValueError("the expression is empty")
        prelude = _PRELUDE if "halt_error" in expression else ""
        try:
            jq.compile(prelude + expression)  # so that an error speaks of the user's own words
            # The binding would turn every number into a float, which rounds integers over 2^53.
            self._program = jq.compile(f"{prelude}{expression}\n| @json")
        except ValueError as error:
            raise ValueError(str(error).splitlines()[0].removeprefix("jq: error: ").rstrip(":")) from None

    def write(self, document: object, *, indented: bool) -> bool | None:
        """Print the results for a document.

        Return whether jq counts the last as true, or None if there is none.
        """
        is_last_true = None
        for result in self._program.input_text(to_json(document)):
            if result.startswith('"'):
                print(printable(msgspec.json.decode(result)))
            else:
                print(to_json(msgspec.Raw(result), indented=indented))
            is_last_true = result not in ("null", "false")
        return is_last_true
