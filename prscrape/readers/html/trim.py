"""Cuts out, before the parse, markup that the walk would skip anyway. It is a quarter of the parse's time.

Each pattern holds a plain quotation mark, which a page escapes in anything that a person wrote. If one stops
matching, the page is only read more slowly.
"""

from prscrape.readers.html.selectors import ASSET_TAG, SITE_MENU, START_OF_CONTENT, UNLABELLED_ICON


def trim(data: bytes) -> bytes:
    content = data.find(START_OF_CONTENT)
    if content < 0:
        return data
    top = data[:content]
    if menu := SITE_MENU.search(top):
        end = top.rfind(b"</header>", menu.end())
        top = top[: menu.start()] + top[end + len(b"</header>") :] if end > 0 else top
    return ASSET_TAG.sub(b"", top) + UNLABELLED_ICON.sub(b"<svg></svg>", data[content:])
