"""Find which keys of the record a jq filter reads, so that a gate can require them.

The analysis follows the record through the filter. Once the filter takes a key from the record, the rest
works on that key's value alone. If the record itself reaches a construct that is not known here, the filter
is assumed to read every key.
"""

import re
from collections.abc import Iterator
from enum import Enum, auto
from itertools import groupby
from typing import NamedTuple

_INTERPOLATION = r'\\\((?:[^"()]|\([^"()]*+\))*+\)'
_TOKEN = (
    r"\s++|#[^\n\\]*+"
    rf'|("(?:[^"\\]|\\[^(]|{_INTERPOLATION})*+"|\d[\d.]*+|\.\.|[.$]?[A-Za-z_]\w*+|(?://|[-+*/%|=!<>])=|//|.)'
)
_CLOSERS = {"(": ")", "[": "]", "{": "}", "if": "end"}
_OPERATORS = {"and", "or", "==", "!=", "<", "<=", ">", ">=", "+", "-", "*", "/", "%", "//"}
_CONSTANTS = {"true", "false", "null", "empty", "not", "type", "now", "env"}  # they read no key
_MAX_DEPTH = 50


class _Value(Enum):
    """The kind of value that goes into or comes out of a piece of the filter."""

    RECORD = auto()
    RECORDS = auto()  # an array of them
    OTHER = auto()


class _Group(NamedTuple):
    """The tokens between two brackets, or between `if` and `end`."""

    opener: str
    inside: "list[str | _Group]"


_Tokens = list[str | _Group]


class _CannotTellError(Exception):
    """The filter uses a construct whose reads cannot be worked out."""


class Reads(NamedTuple):
    """The keys that a jq filter reads, and whether its output includes the record itself."""

    paths: list[str]  # dotted, as far as the filter spells them out
    prints_the_record: bool = False  # this affects the output, but not whether `-e` finds it true


def keys_read(expression: str, *, of_an_array: bool = False) -> Reads | None:
    """Return the keys that a valid filter reads from a record or an array of them, or None if unknown."""
    follower = _Follower()
    try:
        result = follower.pipe(_parse(expression), _Value.RECORDS if of_an_array else _Value.RECORD)
    except _CannotTellError:
        return None
    return Reads(list(dict.fromkeys(follower.paths)), result is not _Value.OTHER)


def _parse(expression: str) -> _Tokens:
    """Split a filter into tokens, and nest those that are inside brackets or `if ... end`."""
    groups = [_Group("", [])]
    for token in filter(None, re.findall(_TOKEN, expression)):
        if token in ('"', "\\", "def", "input", "inputs") or len(groups) > _MAX_DEPTH:
            raise _CannotTellError
        if token in _CLOSERS:
            groups.append(_Group(token, []))
            groups[-2].inside.append(groups[-1])
        elif token == _CLOSERS.get(groups[-1].opener):
            groups.pop()
        else:
            groups[-1].inside.append(token)
    if len(groups) > 1:
        raise _CannotTellError
    return groups[0].inside


def _split(tokens: _Tokens, *separators: str) -> list[_Tokens]:
    """Split a list of tokens at the separators, and drop the separators."""
    runs = groupby(tokens, key=lambda token: isinstance(token, str) and token in separators)
    return [list(run) for is_separator, run in runs if not is_separator]


def _is_key(token: str | _Group) -> bool:
    return isinstance(token, str) and re.fullmatch(r"\.\w+", token) is not None


class _Follower:
    """An interpreter that runs a filter on kinds of values and collects the keys that it reads.

    Every method takes a piece of the filter and the kind of its input, and returns the kind of its output.
    """

    def __init__(self) -> None:
        self.paths: list[str] = []

    def pipe(self, tokens: _Tokens, value: _Value) -> _Value:
        """Follow stages that are joined by `|`."""
        for stage in _split(tokens, "|"):
            if value is _Value.OTHER:
                break
            if stage[-2:-1] == ["as"] and isinstance(stage[-1], str):  # the input goes on to the next stage
                self._consume(stage[:-2], value)
            else:
                value = self._stage(stage, value)
        return value

    def _consume(self, tokens: _Tokens, value: _Value) -> _Value:
        """Follow tokens whose output is compared or stored. Give up if that output has a whole record."""
        if self.pipe(tokens, value) is not _Value.OTHER:
            raise _CannotTellError
        return _Value.OTHER

    def _stage(self, tokens: _Tokens, value: _Value) -> _Value:
        """Follow one stage of a pipe: a single term, or several joined by commas and operators."""
        operands = _split(tokens, ",", *_OPERATORS)
        if operands == [tokens]:
            return self._term(tokens, value)
        for operand in operands:
            self._consume(operand, value)
        return _Value.OTHER

    def _term(self, tokens: _Tokens, value: _Value) -> _Value:
        """Follow a call, literal or bracket and the keys and indexes after it: `first(.[]).author.login`."""
        result, rest = self._start(tokens, value)
        is_in_path = False
        for token in rest:
            if isinstance(token, _Group) and token.opener == "[" and result is not _Value.RECORD:
                for index in _split(token.inside, ":"):
                    self._consume(index, value)
                if result is _Value.RECORDS and ":" not in token.inside:  # a slice is still an array
                    result = _Value.RECORD
                is_in_path = False
            elif _is_key(token) and result is _Value.RECORD:
                self.paths.append(str(token)[1:])
                result, is_in_path = _Value.OTHER, True
            elif _is_key(token) and is_in_path:
                self.paths[-1] += str(token)
            elif token not in ("?", ".") and not (_is_key(token) and result is _Value.OTHER):
                raise _CannotTellError
        return result

    def _start(self, tokens: _Tokens, value: _Value) -> tuple[_Value, _Tokens]:
        """Follow the start of a term. Return its output and the tokens that remain."""
        match tokens:
            case [_Group() as group, *rest]:
                return self._group(group, value), rest
            case [str(first), *_] if first == "." or _is_key(first):
                return value, tokens
            case [str(name), _Group("(", inside), *rest]:
                return self._call(name, _split(inside, ";"), value), rest
            case [str(text), *rest] if text[0] == '"':
                for code in _interpolations(text):
                    self._consume(_parse(code), value)
                return _Value.OTHER, rest
            case [str(word), *rest] if word in _CONSTANTS or word[0] == "$" or word[0].isdigit():
                return _Value.OTHER, rest
            case [str(name), *rest]:
                return self._call(name, [], value), rest
        raise _CannotTellError

    def _group(self, group: _Group, value: _Value) -> _Value:
        """Follow a parenthesis, an array, an object or an `if`."""
        if group.opener == "(":
            return self.pipe(group.inside, value)
        if group.opener == "[":
            return _array_of(self.pipe(group.inside, value)) if group.inside else _Value.OTHER
        if group.opener == "if" and "else" in group.inside:  # without `else` it gives its input
            for branch in _split(group.inside, "then", "elif", "else"):
                self._consume(branch, value)
            return _Value.OTHER
        if group.opener == "if":
            raise _CannotTellError
        for entry in _split(group.inside, ","):
            match entry:
                case [str(key)] if key.isidentifier():
                    self._consume(["." + key], value)
                case [str(key), ":", *rest] if "\\(" not in key:
                    self._consume(rest, value)
                case _:
                    raise _CannotTellError
        return _Value.OTHER

    def _call(self, name: str, arguments: list[_Tokens], value: _Value) -> _Value:
        """Follow a call of one of the jq functions that are known here."""
        match name, arguments, value:
            case "select", [condition], _:
                self._consume(condition, value)
                return value
            case "any" | "all", [source, condition], _:
                return self._consume(condition, self.pipe(source, value))
            case "first" | "last", [source], _:
                return self.pipe(source, value)
            case "error", [message], _:
                return self._consume(message, value)
            case "isempty", [source], _:
                self.pipe(source, value)
                return _Value.OTHER
            case "any" | "all", [condition], _Value.RECORDS:
                return self._consume(condition, _Value.RECORD)
            case "map", [mapping], _Value.RECORDS:
                return _array_of(self.pipe(mapping, _Value.RECORD))
            case "sort_by" | "unique_by", [key], _Value.RECORDS:
                self._consume(key, _Value.RECORD)
                return value
            case "first" | "last", [], _Value.RECORDS:
                return _Value.RECORD
            case "length", [], _:
                return _Value.OTHER
        raise _CannotTellError


def _array_of(item: _Value) -> _Value:
    """Return the kind of an array whose items are of this kind."""
    if item is _Value.RECORDS:
        raise _CannotTellError
    return _Value.RECORDS if item is _Value.RECORD else _Value.OTHER


def _interpolations(string: str) -> Iterator[str]:
    """Yield the code of each interpolation in a jq string literal."""
    for escape in re.findall(rf"{_INTERPOLATION}|\\.", string):
        if escape.startswith("\\("):
            yield escape[2:-1]
