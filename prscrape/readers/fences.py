"""Code set as Markdown, with enough backticks around it that none inside can end it."""

import re


def fenced(code: str, language: str) -> str:
    fence = "`" * max(3, longest_backticks(code) + 1)
    return f"{fence}{language}\n{code}\n{fence}" if code else f"{fence}{language}\n{fence}"


def longest_backticks(code: str) -> int:
    return max(map(len, re.findall("`+", code))) if "`" in code else 0
