"""Read the `Content-Type` header of an HTTP response."""


def charset_of(content_type: str) -> str | None:
    """Return the charset that the header names, if any: `utf-8` for `text/html; charset=UTF-8`."""
    from email.message import Message

    headers = Message()
    headers["Content-Type"] = content_type[:1000]
    return headers.get_content_charset()
