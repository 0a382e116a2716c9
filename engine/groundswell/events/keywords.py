"""Labelling events with the terms of their evidence that have the highest tf-idf."""

import duckdb
import pyarrow as pa
from Stemmer import Stemmer

from groundswell.files import read_text, shipped

KEYWORDS = 10
LEAST_POSTS = 5
LEAST_LETTERS = 3
NOT_WORDS = r"https?://\S+|@\w+|[^\pL\pM\pN ]"
MOST_EVIDENCE = 100
"""Posts of one event. More would change its keywords little."""
MOST_BACKGROUND = 5000
"""Posts that stand for the collection in the idf."""


def create_keywords(database: duckdb.DuckDBPyConnection) -> None:
    """Make the table `keywords` from `evidence`, `found_events` and `posts`."""
    # Ids are hashes, so the first by id are a sample that every run agrees on.
    database.execute(f"""
        CREATE TABLE sampled AS FROM evidence
        QUALIFY row_number() OVER (PARTITION BY event_id ORDER BY post_id) <= {MOST_EVIDENCE};
        CREATE TABLE background AS
        SELECT id FROM dated WHERE EXISTS (FROM sampled) ORDER BY id LIMIT {MOST_BACKGROUND};
        CREATE TABLE words AS
        SELECT post_id, word, count(*) AS times
        FROM (SELECT id AS post_id, unnest(string_split(regexp_replace(text, '{NOT_WORDS}', ' ', 'g'), ' ')) AS word
              FROM posts WHERE id IN (SELECT post_id FROM sampled UNION SELECT id FROM background))
        WHERE length(word) >= {LEAST_LETTERS} GROUP BY ALL
    """)
    database.register("stems", _stems([word for (word,) in database.sql("SELECT DISTINCT word FROM words").fetchall()]))
    database.execute(f"""
        CREATE TABLE terms AS
        SELECT post_id, stem, 1 + ln(sum(times)) AS frequency, arg_max(word, (times, word)) AS word
        FROM words JOIN stems USING (word) GROUP BY ALL;
        CREATE TABLE keywords AS
        WITH rarity AS (
            SELECT stem, ln(((SELECT count(*) FROM background) + 1) / greatest(count(background.id), 1)) AS idf
            FROM terms LEFT JOIN background ON id = post_id GROUP BY stem
        ), forms AS (
            SELECT event_id, stem, word, count(*) AS posts, sum(millionths(frequency)) / 1e6 AS frequency
            FROM sampled JOIN terms USING (post_id) GROUP BY ALL
        ), candidates AS (
            SELECT event_id, stem, arg_max(word, (posts, word)) AS word, sum(frequency) AS frequency
            FROM forms GROUP BY ALL HAVING sum(posts) >= {LEAST_POSTS}
        ), ranked AS (
            SELECT event_id, word, round(frequency * idf, 3) AS weight
            FROM candidates JOIN rarity USING (stem) JOIN found_events ON id = event_id
            WHERE NOT contains(lower(target), lower(word)) AND NOT contains(lower(target), stem)
            QUALIFY row_number() OVER (PARTITION BY event_id ORDER BY weight DESC, word) <= {KEYWORDS}
        )
        SELECT event_id AS id, list(word ORDER BY weight DESC, word) AS keywords,
               list(weight ORDER BY weight DESC) AS keyword_weights
        FROM ranked GROUP BY event_id
    """)


def _stems(words: list[str]) -> pa.Table:
    lists = shipped("gazetteers").glob("*/stop_words.lst")
    stop_words = {word for path in lists for word in read_text(path).split()}
    words = [word for word in words if word.isalpha() and word.lower() not in stop_words]
    stems = Stemmer("porter", 0).stemWords([word.lower() for word in words])
    return pa.table({"word": pa.array(words, pa.string()), "stem": pa.array(stems, pa.string())})
