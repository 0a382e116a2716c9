"""Splitting a page: comments are found first, so that the story can be sought in what is left."""

import gc
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import replace
from datetime import datetime

from groundswell.pages.heading import byline_spans, find_headline, story_author, story_date
from groundswell.pages.metadata import Metadata
from groundswell.pages.parts import Page, Part
from groundswell.pages.posts import read_posts
from groundswell.pages.stamps import Stamps
from groundswell.pages.story import Prose, Story, find_story
from groundswell.pages.threads import find_thread
from groundswell.pages.tree import Node, parse

LEAST_QUESTION, LEAST_ARTICLE = 100, 1000  # characters


@contextmanager
def _collector_paused() -> Iterator[None]:
    """A page's thousands of nodes form no cycles and die together, so searching them for cycles is waste."""
    was_on = gc.isenabled()
    gc.disable()
    try:
        yield
    finally:
        if was_on:
            gc.enable()


@_collector_paused()
def split_page(html: str, url: str, captured: datetime | None = None, language: str | None = None) -> Page:
    """`captured` dates "3 hours ago". `language` is the server's word, used if the page declares none."""
    tree = parse(html)
    metadata, prose = Metadata(tree.root), Prose(tree)
    language = next(iter(metadata.values("language")), language)
    stamps = Stamps(tree, captured, language)
    headline, title = find_headline(tree, metadata)
    page = Page(title or None, language)

    thread = find_thread(prose, stamps, headline)
    posts = read_posts(tree, stamps, thread.slots) if thread else []
    taken = [node for slot in thread.slots for node in slot.siblings] if thread and posts else []
    story = find_story(prose, taken, headline)
    if thread and posts and not thread.under_story and not _opens_thread(story, stamps, headline, taken[0]):
        return replace(page, story=posts[0], comments=_after_first(posts))
    if not (text := _fuller_text(story.text, metadata)):
        return replace(page, comments=posts)
    spans = byline_spans(tree, story, headline, taken)
    part = Part(text, story_author(tree, metadata, spans), story_date(metadata, stamps, url, spans))
    return replace(page, story=part, comments=posts)


def _opens_thread(story: Story, stamps: Stamps, headline: Node | None, first_post: Node) -> bool:
    """Whether the text above the posts is a question or an article, not the forum's own blurb."""
    top = headline.start if headline else story.start
    if not top <= story.start < first_post.start:
        return False
    is_dated = story.stop <= first_post.start and bool(stamps.between(top, first_post.start))
    return len(story.text) > (LEAST_QUESTION if is_dated else LEAST_ARTICLE)


def _after_first(posts: list[Part]) -> list[Part]:
    """The answers to a thread's opening post, which has become its story."""
    return [replace(post, parent=post.parent - 1 if post.parent else None) for post in posts[1:]]


def _fuller_text(shown: str, metadata: Metadata) -> str:
    """A page that a script fills in often declares the text that its markup lacks."""
    declared = next(iter(metadata.values("text")), "") if len(shown) < LEAST_ARTICLE / 2 else ""
    return declared if len(declared) > 3 * len(shown) and "</" not in declared else shown
