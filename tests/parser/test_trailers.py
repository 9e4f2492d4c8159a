"""Lines such as `Signed-off-by` in commit messages."""

import pytest
from expectations import check
from pages import copied

ADA, BO = "Ada Lindqvist <ada@example.org>", "Bo Renner <bo@example.org>"
BOTH = ["Signed-off-by", "Acked-by"], ["Ada Lindqvist", "Bo Renner"]


@pytest.mark.parametrize(
    ("message", "keys", "names"),
    [
        (
            f"Signed-off-by: {ADA} Acked-by: {BO}",
            ["Signed-off-by", "Acked-by"],
            ["Ada Lindqvist", "Bo Renner"],
        ),
        (
            f"Signed-off-by: {ADA}Acked-by: {BO}",
            ["Signed-off-by", "Acked-by"],
            ["Ada Lindqvist", "Bo Renner"],
        ),
        (f"Reviewed-by: cy, di Signed-off-by: {ADA}", ["Signed-off-by"], ["Ada Lindqvist"]),
        (f"Do not write Signed-off-by: {ADA} here.", [], []),
    ],
)
def test_trailers_on_one_line_stay_apart(message, keys, names):
    check(copied(f"@ada\nTrim\n4be1c09\n{message}"), {"trailers.key": keys, "trailers.name": names})
