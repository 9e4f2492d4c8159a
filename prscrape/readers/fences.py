"""Markdown code fences that are long enough that no backticks in the code can end them."""

import re


def fenced(code: str, language: str) -> str:
    """Return the code as a fenced Markdown block."""
    fence = "`" * max(3, longest_backticks(code) + 1)
    return f"{fence}{language}\n{code}\n{fence}" if code else f"{fence}{language}\n{fence}"


def longest_backticks(code: str) -> int:
    """Return the length of the longest run of backticks in the code."""
    return max(map(len, re.findall("`+", code))) if "`" in code else 0
