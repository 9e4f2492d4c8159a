"""One pass over the tree, which turns text nodes into lines.

An element that no selector matches just gives its text, as in a text dump. What a person wrote becomes one
line with a role, and is never walked into, so no markup inside it can match a selector.
"""

from prscrape.readers.html import diffs
from prscrape.readers.html.matching import first_match
from prscrape.readers.html.tree import Element
from prscrape.readers.html.writer import Writer


def walk(root: Element, out: Writer) -> None:
    """Visit the elements in document order, and add their lines to `out`.

    The loop keeps its own stack, since a page may nest deeper than Python's recursion limit.
    """
    add = out.add
    above: list[Element] = []
    element: Element = root
    while True:
        selector = first_match(element)
        if selector is None or selector.read(out, element):
            if (text := element.text) and not text.isspace():
                add(text)
            if len(element):
                above.append(element)
                element = element[0]
                continue
        # The element ends here, and so does each one above it that has no further child.
        while True:
            if element is out.region_element:
                out.region, out.region_element = "", None
            if (text := element.tail) and not text.isspace():
                add(text)
            if not above:
                diffs.add_menu_threads(out)
                return
            if (following := element.getnext()) is not None:
                element = following
                break
            element = above.pop()
