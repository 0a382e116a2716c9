-- From what each capture showed (the views shard_*) to one row for each page, post and individual opinion.

-- Captures, numbered for each document in the order crawled. Ties are broken by content, not by the order of reading.
CREATE TABLE seen AS
SELECT md5(concat_ws(' ', document_id, shard[:16], file_offset, record_id))[:20] AS capture_id,
       c.* EXCLUDE (language, fields), p.capture IS NOT NULL AS has_posts, d.fields,
       CASE WHEN p.capture IS NOT NULL THEN d.language END AS language,
       row_number() OVER (PARTITION BY document_id ORDER BY captured NULLS FIRST, digest, shard, capture) AS visit
FROM shard_captures c
JOIN shard_documents d USING (shard, capture)
LEFT JOIN (SELECT DISTINCT shard, capture FROM shard_posts) p USING (shard, capture);

CREATE VIEW captures AS
SELECT capture_id AS id, document_id, url, captured, last_modified, file, file_offset, record_id, digest,
       shard[:16] AS input
FROM seen;

-- A page has one story, in its latest wording, and every comment that it ever showed.
CREATE TABLE kept AS
WITH visits AS (
    -- A revisit record shows an earlier capture's content again.
    SELECT *, max(visit) OVER (PARTITION BY document_id, digest) AS last_shown FROM seen
), shown AS (
    SELECT p.* EXCLUDE (text), document_id, capture_id, visit, last_shown,
           CASE kind WHEN 'story' THEN '' ELSE id END AS slot
    FROM shard_posts p JOIN visits USING (shard, capture)
), merged AS (
    SELECT document_id, slot, arg_max(visit, (last_shown, visit)) AS visit, min((visit, position)) AS first_place,
           -- The page's own date beats a crawl's, and a story's is that of its latest wording. Otherwise the first
           -- crawl is nearest to the truth.
           arg_min({'time': published, 'day': published_day, 'source': date_source},
                   (coalesce(date_source = 'crawl', true),
                    CASE WHEN kind = 'story' AND date_source <> 'crawl' THEN -last_shown ELSE visit END)) AS dated
    FROM shown GROUP BY document_id, slot
)
SELECT id, document_id, capture_id, kind, author, reply_to, shard, capture, position AS shard_position,
       dated.time AS published, dated.day AS published_day, dated.source AS date_source,
       row_number() OVER (PARTITION BY document_id ORDER BY kind <> 'story', first_place) - 1 AS position
FROM merged JOIN shown USING (document_id, slot, visit);

-- For the tools that read shards: the captures that a later one has wholly replaced.
CREATE VIEW _superseded AS SELECT shard, capture FROM seen ANTI JOIN kept USING (shard, capture);

CREATE VIEW posts AS
SELECT k.id, document_id, k.kind, k.position, p.text, k.author, k.published, k.published_day, k.date_source,
       k.reply_to, capture_id
FROM kept k JOIN shard_posts p ON (p.shard, p.capture, p.position) = (k.shard, k.capture, k.shard_position);

CREATE TABLE found AS
SELECT o.* EXCLUDE (shard, capture, position), document_id AS document, k.id AS post, kind AS post_kind, author
FROM shard_opinions o JOIN kept k ON (o.shard, o.capture, o.position) = (k.shard, k.capture, k.shard_position);

-- One name for one thing. Names that differ in case only take the commonest spelling, except that a word such
-- as "apple" stays apart from a name. A bare surname joins a full name
-- that is in several documents, if that is nearly the only one in the collection to end in it.
CREATE TABLE names AS
WITH usage AS (
    SELECT target, target_kind, count(DISTINCT document) AS documents
    FROM found WHERE target_kind NOT IN ('term', 'event') OR contains(target, ' ') GROUP BY ALL
), spelt AS (
    SELECT lower(target) AS folded, arg_max(target, (documents, target)) AS name,
           arg_max(target_kind, (documents, target, target_kind)) AS kind, sum(documents) AS documents
    FROM usage GROUP BY ALL
), surnames AS (
    SELECT string_split(folded, ' ')[-1] AS folded, arg_max(name, (documents, name)) AS name
    FROM spelt WHERE kind = 'person' AND contains(spelt.folded, ' ')
    GROUP BY ALL HAVING max(documents) >= 3 AND max(documents) >= 0.85 * sum(documents)
)
SELECT target, target_kind, spelt.kind, CASE WHEN spelt.kind = 'person' THEN coalesce(surnames.name, spelt.name)
                                             ELSE spelt.name END AS name
FROM usage JOIN spelt ON spelt.folded = lower(target) LEFT JOIN surnames ON surnames.folded = spelt.folded;

-- An id rests on the place and the name as found, so it survives when more crawls change the target's name.
CREATE VIEW named AS
SELECT found.* REPLACE (coalesce(names.name, found.target) AS target, coalesce(kind, found.target_kind) AS target_kind,
                        -- A screen name is no surname.
                        CASE WHEN holder = author THEN holder ELSE coalesce(holders.name, holder) END AS holder),
       found.target AS found_target, md5(concat_ws(' ', post, start, stop, found.target))[:20] AS id
FROM found LEFT JOIN names USING (target, target_kind)
LEFT JOIN (SELECT target AS holder, min(name) AS name FROM names GROUP BY target) holders USING (holder)
QUALIFY row_number() OVER (PARTITION BY post, start, stop, coalesce(names.name, found.target)
                           ORDER BY abs(score) DESC, score, found.target, found.holder, rule) = 1;

CREATE VIEW skipped AS SELECT file, file_offset, url, reason, damaged FROM shard_skipped;

CREATE VIEW passed AS SELECT kind, CAST(sum(records) AS BIGINT) AS records FROM shard_counts GROUP BY kind;
