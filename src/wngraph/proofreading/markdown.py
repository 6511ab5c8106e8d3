"""Finds the prose in Markdown."""

import re
from collections.abc import Iterator

import numpy as np
import pyromark
from pyromark import Options

_EXTENSIONS = (
    Options.ENABLE_TABLES
    | Options.ENABLE_FOOTNOTES
    | Options.ENABLE_STRIKETHROUGH
    | Options.ENABLE_TASKLISTS
    | Options.ENABLE_MATH
    | Options.ENABLE_WIKILINKS
    | Options.ENABLE_YAML_STYLE_METADATA_BLOCKS
    | Options.ENABLE_PLUSES_DELIMITED_METADATA_BLOCKS
)
_STYLES = {"Emphasis", "Strong", "Strikethrough"}
_LINKS = {"Link", "Image"}
_VERBATIM_BLOCKS = {"CodeBlock", "MetadataBlock"}
_HIDDEN = {"Code", "InlineHtml", "InlineMath", "DisplayMath", "FootnoteReference", *_LINKS}
_INLINE = {"Text", "SoftBreak", "HardBreak", *_STYLES, *_HIDDEN}
_HTML_CODE_OR_LINK = re.compile(r"<(/?)(?:a|code|kbd|samp|tt|var)[\s>]", re.IGNORECASE)
_BLANK = "\ufffc"  # neither a letter nor a space, so the words on its two sides are no pair


def paragraphs(source: str) -> Iterator[tuple[int, str]]:
    """Where each paragraph, heading, item or cell starts, and its text less code and links."""
    visible = list(source)
    first = last = -1
    verbatim = in_html = False
    for kind, opens, start, end in _events(source):
        if kind not in _INLINE:
            if first >= 0:
                yield first, "".join(visible[first:last])
            first, in_html = -1, False
            verbatim = opens and kind in _VERBATIM_BLOCKS
        elif not verbatim:
            first, last = start if first < 0 else first, max(last, end)
            if kind == "InlineHtml" and (tag := _HTML_CODE_OR_LINK.match(source, start)):
                in_html = not tag[1]
            if kind in _HIDDEN or in_html:
                visible[start:end] = _BLANK * (end - start)


def _events(source: str) -> Iterator[tuple[str, bool, int, int]]:
    """Each of the parser's events: its kind, whether it opens an element, and its characters."""
    encoded = re.sub("\r(?!\n)", "\n", source).encode(errors="replace")  # or it misses a fence
    starts_character = np.frombuffer(encoded, np.uint8) & 0xC0 != 0x80
    characters = np.concatenate([[0], np.cumsum(starts_character)])  # the parser counts bytes
    for event, span in pyromark.events_with_range(encoded.decode(), options=_EXTENSIONS):
        name = kind = _name(event)
        if name in ("Start", "End"):
            kind = _name(event[name])  # type: ignore[index, literal-required]
        yield kind, name == "Start", int(characters[span["start"]]), int(characters[span["end"]])


def _name(variant: object) -> str:
    return next(iter(variant)) if isinstance(variant, dict) else str(variant)
