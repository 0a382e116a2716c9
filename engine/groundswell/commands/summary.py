"""What a run says when it ends."""

import shlex
from collections.abc import Iterator
from datetime import datetime, timedelta
from typing import Any

from groundswell.collection import Collection
from groundswell.commands.terminal import console, plural, printable, table
from groundswell.events.tables import LEAST_POSTS
from groundswell.job import Result

TOP = 8
COUNTS = """
    SELECT (SELECT count(*) FROM captures), (SELECT count(*) FROM documents),
           count(*) FILTER (kind = 'story'), count(*) FILTER (kind = 'comment'),
           count(*) FILTER (coalesce(date_source, 'crawl') = 'crawl'),
           (SELECT count(*) FROM opinions WHERE type = 'individual'), (SELECT count(*) FROM events)
    FROM posts
"""
UNSCORED = """
    SELECT coalesce(language, 'unknown'), count(*) FROM documents d
    LEFT JOIN (SELECT DISTINCT document_id AS id, true AS scored FROM opinions) USING (id)
    WHERE id IN (SELECT document_id FROM posts) AND language IS DISTINCT FROM 'en'
    GROUP BY language HAVING count(scored) = 0 ORDER BY 2 DESC, 1
"""
SKIPPED = r"""
    SELECT regexp_replace(regexp_replace(reason, '^line \d+: | \(.*\)', '', 'g'), ' ''.*'' ', ' ') AS cause, count(*)
    FROM skipped GROUP BY cause ORDER BY 2 DESC, 1
"""
REPEATS = """
    FROM (VALUES ('edited stories', (SELECT count(DISTINCT document_id) FROM versions)),
                 ('copies of long texts', (SELECT count(copy_of) FROM posts))) counts(name, n) WHERE n > 0
"""
SCRIPTS = """
    SELECT comment_script, count(*) FROM documents WHERE comment_script IS NOT NULL GROUP BY 1 ORDER BY 2 DESC, 1
"""
TARGETS = f"""
    SELECT target, count(DISTINCT post_id) AS posts, count(*), avg(score)
    FROM opinions WHERE type = 'individual' AND target IS NOT NULL
    GROUP BY target ORDER BY posts DESC, count(*) DESC, target LIMIT {TOP}
"""
EVENTS = f"SELECT target, begins, ends, types, baseline, score, keywords[:4] FROM events LIMIT {TOP}"
SUGGESTIONS = {
    "skipped": "SELECT * FROM skipped",
    "events": "SELECT target, begins, types, keywords FROM events",
    "opinions": "SELECT target, holder, score FROM opinions WHERE type = 'individual'",
    "posts": "SELECT kind, author, published, text FROM posts",
}


def print_summary(result: Result) -> None:
    screen, collection = console(), result.collection
    for line in _what_was_read(result):
        screen.print(printable(line), soft_wrap=True)
    if targets := collection.sql(TARGETS).fetchall():
        rows = [(name, f"{posts:,}", f"{opinions:,}", _score(mean)) for name, posts, opinions, mean in targets]
        screen.print("", table(("Top targets", "Posts", "Opinions", "Mean"), rows, (False, True, True, True)))
    if events := collection.sql(EVENTS).fetchall():
        headings = "Top events", "When", "What changed", "Usually", "Then", "Keywords"
        screen.print("", table(headings, map(_event_cells, events), (False, False, False, True, True, False)))
    folder = printable(shlex.quote(str(collection.folder)))
    asked = "skipped" if result.damaged else "events" if events else "opinions" if targets else "posts"
    name = printable(shlex.quote(f"{collection.folder.resolve().name}.ttl"))
    screen.print("\nNext:")
    screen.print(f'  groundswell query {folder} "{SUGGESTIONS[asked]} LIMIT 20"', soft_wrap=True)
    screen.print(f"  groundswell export {folder} -o {name}", soft_wrap=True)


def _what_was_read(result: Result) -> Iterator[str]:
    collection = result.collection
    [(captures, documents, stories, comments, undated, opinions, events)] = collection.sql(COUNTS).fetchall()
    known = f" ({result.known_inputs:,} already in the collection)" if result.known_inputs else ""
    yield f"Read {plural(result.new_inputs, 'new input')}{known}. {collection.folder} now holds:"
    crawls = f" in {plural(captures, 'capture')}" if captures != documents else ""
    stories = f"{stories:,} {'story' if stories == 1 else 'stories'}"
    yield f"  {plural(documents, 'document')}{crawls}: {stories} and {plural(comments, 'comment')}"
    yield f"  {plural(opinions, 'opinion')} and {plural(events, 'event')}"
    if opinions and not events:
        yield f"An event needs a target with opinions in at least {LEAST_POSTS} dated posts, and a change among them."
    if undated:
        yield f"No date of their own, so in no timeline: {plural(undated, 'post')}"
    yield from _tally(collection, "Repeats", REPEATS)
    yield from _tally(collection, "Pages whose comments a script loads, so that the archive lacks them", SCRIPTS)
    for (orphans,) in collection.sql(
        "SELECT count(*) AS n FROM captures WHERE NOT has_content HAVING n > 0"
    ).fetchall():
        yield f"Revisits whose original is in no input so far: {orphans:,}"
    yield from _tally(collection, "Kept but not scored, by language", UNSCORED)
    if unread := result.unread:
        names = ", ".join(path.name for path in unread[:5]) + ", ..." * (len(unread) > 5)
        yield f"Not read, as their format is not known: {plural(len(unread), 'file')} ({names})"
    yield from _tally(collection, "Passed over", "FROM passed")
    yield from _tally(collection, "Skipped", SKIPPED)


def _tally(collection: Collection, heading: str, query: str) -> Iterator[str]:
    rows = collection.sql(query).fetchall()
    parts = [f"{name} ({count:,})" for name, count in rows[:5]]
    if rest := sum(count for _, count in rows[5:]):
        parts.append(f"other ({rest:,})")
    if rows:
        yield f"{heading}: {'; '.join(parts)}"


def _event_cells(event: tuple[Any, ...]) -> tuple[str, ...]:
    target, begins, ends, types, baseline, score, keywords = event
    return target, _period(begins, ends), " ".join(types), _score(baseline), _score(score), ", ".join(keywords)


def _period(begins: datetime, ends: datetime) -> str:
    if begins.hour or ends.hour:
        return f"{begins:%Y-%m-%d %H:%M} to {ends:%Y-%m-%d %H:%M}"
    return f"{begins:%Y-%m-%d} to {ends - timedelta(days=1):%Y-%m-%d}"


def _score(score: float | None) -> str:
    return "" if score is None else f"{score:+.2f}"
