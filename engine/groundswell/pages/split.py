"""Splitting a page: comments are found first, so that the story can be sought in what is left."""

import gc
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import replace
from datetime import datetime
from functools import partial

from groundswell.pages.flatten import flatten, parse
from groundswell.pages.heading import byline_spans, find_headline, story_author, story_date
from groundswell.pages.metadata import Metadata
from groundswell.pages.pagination import names_thread, paging_of_page, paging_of_url
from groundswell.pages.parts import Page, Part
from groundswell.pages.posts import read_posts
from groundswell.pages.scripted import comment_script
from groundswell.pages.sites import Selected, with_selected_byline
from groundswell.pages.stamps import Stamps
from groundswell.pages.story import Prose, Story, find_story, selected_story
from groundswell.pages.threads import Thread, find_thread, selected_thread
from groundswell.pages.tree import Node, outermost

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
    return _Splitter(html, url, captured, language).page()


class _Splitter:
    def __init__(self, html: str, url: str, captured: datetime | None, language: str | None) -> None:
        root = parse(html)
        self.url = url
        self.selected = Selected(url, root)
        self.tree = flatten(root, self.selected.elements())
        self.metadata, self.prose = Metadata(root), Prose(self.tree)
        self.language = next(iter(self.metadata.values("language")), language)
        self.stamps = Stamps(self.tree, captured, self.language)
        self.headline, self.title = find_headline(self.tree, self.metadata)
        self.paging = paging_of_url(url)
        self.continues_thread = self.paging is not None and self.paging.number > 1 and names_thread(url)

    def page(self) -> Page:
        thread = self._thread()
        posts = read_posts(self.tree, self.stamps, thread.slots, self.selected) if thread else []
        taken = [node for slot in thread.slots for node in slot.siblings] if thread and posts else []
        story = self._story(taken)
        is_forum = thread is not None and bool(posts) and self._opens_with_post(thread, story)
        paging = self.paging
        if posts and not paging:
            paging = paging_of_page(self.url, self.tree.root, taken[0].element, is_forum=is_forum)
        page = Page(self.title or None, self.language, None, posts, paging, comment_script(self.tree))
        if is_forum:
            is_later = paging is not None and paging.number > 1
            return page if is_later else replace(page, story=posts[0], comments=_after_first(posts))
        part = self._signed(story, taken)
        if part and not posts and self.continues_thread:  # a last page with one post
            return replace(page, comments=[part])
        return replace(page, story=part)

    def _thread(self) -> Thread | None:
        stories = self.selected.among(self.tree.nodes, "story")
        picked = self.selected.among(self.tree.nodes, "comment")
        # A forum's opening post may be picked as both.
        if comments := [node for node in picked if not any(node.holds(story) for story in stories[:1])]:
            return selected_thread(comments)
        return find_thread(self.prose, self.stamps, self.headline, continued=self.continues_thread)

    def _story(self, comments: list[Node]) -> Story:
        if picked := self.selected.outside(self.tree, comments, "story"):
            return selected_story(self.tree, outermost(picked), comments + ([self.headline] if self.headline else []))
        return find_story(self.prose, comments, self.headline)

    def _opens_with_post(self, thread: Thread, story: Story) -> bool:
        first = thread.slots[0].first
        if self.selected.outside(self.tree, [slot.first for slot in thread.slots], "story"):
            return False
        if self.selected.among([first], "comment"):
            return len(story.part.text) < LEAST_QUESTION
        return not thread.under_story and not _opens_thread(story, self.stamps, self.headline, first)

    def _signed(self, story: Story, comments: list[Node]) -> Part | None:
        """The story with its author and date, if it has any text."""
        part = story.part if self.selected.among(self.tree.nodes, "story") else _fuller(story.part, self.metadata)
        if not part.text:
            return None
        spans = byline_spans(self.tree, story, self.headline, comments)
        author = story_author(self.tree, self.metadata, spans)
        part = replace(part, author=author, when=story_date(self.metadata, self.stamps, self.url, spans))
        return with_selected_byline(part, self.tree, self.stamps, partial(self.selected.outside, self.tree, comments))


def _opens_thread(story: Story, stamps: Stamps, headline: Node | None, first_post: Node) -> bool:
    """Whether the text above the posts is a question or an article, not the forum's own blurb."""
    top = headline.start if headline else story.start
    if not top <= story.start < first_post.start:
        return False
    is_dated = story.stop <= first_post.start and bool(stamps.between(top, first_post.start))
    return len(story.part.text) > (LEAST_QUESTION if is_dated else LEAST_ARTICLE)


def _after_first(posts: list[Part]) -> list[Part]:
    """The answers to a thread's opening post, which has become its story."""
    return [replace(post, parent=post.parent - 1 if post.parent else None) for post in posts[1:]]


def _fuller(shown: Part, metadata: Metadata) -> Part:
    """A page that a script fills in often declares the text that its markup lacks."""
    declared = next(iter(metadata.values("text")), "") if len(shown.text) < LEAST_ARTICLE / 2 else ""
    return Part(declared) if len(declared) > 3 * len(shown.text) and "</" not in declared else shown
