"""Undoes HTML tags that a converter left in its Markdown, such as each `<div>` and links with a class."""

import re

_CODE = r"^\x20*+(?P<fence>`{3,}+)[^`\n]*+\n(?:(?!\x20*+(?P=fence)$)[^\n]*+\n)*+[^\n]*+|\\<"
_TAG = r"""<(?P<end>/?)(?P<name>[a-z][a-z\d-]*+)(?P<attributes>(?:\s(?:[^<>"]++|"[^"]*+")*+)?)/?>"""
_AVATAR = (
    r'\[?<img (?:\w++="\d++" )*+src="(?P<image>[^"\n]*+)"/>'
    r"\]\((?P<profile>(?:https://github\.com)?(?:/apps)?/(?P<login>[\w-]++))\)"
)
_MARKDOWN = {
    **dict.fromkeys(("strong", "b"), ("**", "**")),
    **dict.fromkeys(("em", "i"), ("*", "*")),
    **dict.fromkeys(("code", "tt"), ("`", "`")),
    **{f"h{level}": ("#" * level + " ", "") for level in range(1, 7)},
    "del": ("~~", "~~"),
    "li": ("- ", ""),
    "td": ("", " "),
    "th": ("", " "),
    **dict.fromkeys((
        "div", "span", "p", "table", "tbody", "thead", "tr", "col", "colgroup", "ul", "ol", "blockquote",
        "pre", "br", "hr", "sub", "sup", "kbd", "u", "details", "summary", "figure", "figcaption",
        "section", "label",
    ), ("", "")),
}  # fmt: skip


def tags_as_markdown(markdown: str) -> str:
    """Replace HTML tags outside code fences with their Markdown, and keep the number of lines."""
    targets: list[str] = []

    def replace(tag: re.Match[str]) -> str:
        name, is_end = tag["name"], bool(tag["end"])
        if name == "a" and is_end:
            written = f"]({targets.pop()})" if targets else ""
        elif name == "a":
            title = _attribute(tag, "title").partition("\n")[0].replace('"', '\\"')
            targets.append(_attribute(tag, "href") + (f' "{title}"' if title else ""))
            written = "["
        elif name == "img":
            written = f"![{_attribute(tag, 'alt')}]({_attribute(tag, 'src')})".replace("\n", " ")
        elif name in _MARKDOWN:
            written = _MARKDOWN[name][is_end]
        else:
            return tag[0]
        return written + "\n" * tag[0].count("\n")

    return re.sub(f"{_CODE}|{_TAG}", replace, markdown, flags=re.MULTILINE)


def without_anchors_and_wrappers(markdown: str) -> str:
    """Remove the empty anchors and the table wrappers that Joplin's clipper adds.

    Also restore the opening bracket that it loses from a link around an avatar.
    """
    markdown = re.sub(r'<a id="[\w-]++"></a>|<div class="joplin-table-wrapper">', "", markdown)
    markdown = re.sub(_AVATAR, r"[![@\g<login>](\g<image>)](\g<profile>)", markdown)
    return markdown.replace("</table></div>", "</table>")


def _attribute(tag: re.Match[str], name: str) -> str:
    from html import unescape

    found = re.search(rf'\s{name}="([^"]*+)"', tag["attributes"])
    return unescape(found[1]) if found else ""
