"""Splitting a page."""

from datetime import datetime

from lxml import etree

from groundswell.pages.parts import Page, Part
from groundswell.pages.text import one_line


def split_page(html: str, url: str, captured: datetime | None = None, language: str | None = None) -> Page:
    root = etree.fromstring(b"<html>" + html.encode(), etree.HTMLParser(encoding="utf-8"))
    text = "\n\n".join(filter(None, (one_line("".join(p.itertext())) for p in root.iter("p"))))
    return Page(one_line(root.findtext(".//title") or "") or None, None, Part(text) if text else None)
