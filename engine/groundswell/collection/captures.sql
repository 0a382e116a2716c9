-- From what each capture showed (the views shard_*) to one row for each page and post.

-- A revisit record repeats the content of another capture, in any input. If that one has another URL, the revisit
-- is a capture of its page.
CREATE TABLE seen AS
WITH crawled AS (
    SELECT md5(concat_ws(' ', document_id, shard[:16], file_offset, record_id))[:20] AS capture_id,
           c.* EXCLUDE (language, fields), p.capture IS NOT NULL AS has_posts, d.fields,
           CASE WHEN p.capture IS NOT NULL THEN d.language END AS language
    FROM shard_captures c
    JOIN shard_documents d USING (shard, capture)
    LEFT JOIN (SELECT DISTINCT shard, capture FROM shard_posts) p USING (shard, capture)
), originals AS (
    SELECT digest, document_id, url, page, captured FROM crawled WHERE has_posts AND digest IS NOT NULL
), resolved AS (
    SELECT capture_id, arg_min((o.document_id, o.page), (o.url <> r.url, o.document_id <> r.document_id, o.captured,
                                                         o.document_id, o.page)) AS original
    FROM crawled r JOIN originals o USING (digest) WHERE NOT has_posts GROUP BY capture_id
), placed AS (
    SELECT crawled.* REPLACE (coalesce(struct_extract(original, 1), document_id) AS document_id,
                              coalesce(struct_extract(original, 2), page) AS page),
           has_posts OR original IS NOT NULL AS has_content
    FROM crawled LEFT JOIN resolved USING (capture_id)
), numbered AS (
    -- Ties are broken by content, not by the order of reading.
    SELECT *, row_number() OVER (PARTITION BY document_id ORDER BY captured NULLS FIRST, digest, shard, capture) AS visit
    FROM placed
)
SELECT *, max(visit) OVER (PARTITION BY document_id, digest) AS last_shown FROM numbered;

CREATE VIEW captures AS
SELECT capture_id AS id, document_id, url, captured, last_modified, file, file_offset, record_id, digest,
       shard[:16] AS input, NOT has_posts AS revisit, has_content
FROM seen;

CREATE VIEW shown AS
SELECT p.* EXCLUDE (text, fingerprint, quotes), document_id, capture_id, captured, digest, page, visit, last_shown,
       split, CASE kind WHEN 'story' THEN '' ELSE id END AS slot
FROM shard_posts p JOIN seen USING (shard, capture);

-- A page has one story, in its latest wording, and every comment that it ever showed. A thread has the story of its
-- first page. A story that was split from HTML beats the same page as plain text.
CREATE TABLE kept AS
WITH merged AS (
    SELECT document_id, slot, arg_max(visit, (split, -page, last_shown, visit)) AS visit,
           min((page, visit, position)) AS first_place,
           -- The page's own date beats a crawl's, and a story's is that of its latest wording. Otherwise the first
           -- crawl is nearest to the truth.
           arg_min({'time': published, 'day': published_day, 'source': date_source},
                   (coalesce(date_source = 'crawl', true), NOT split, page,
                    CASE WHEN kind = 'story' AND date_source <> 'crawl' THEN -last_shown ELSE visit END)) AS dated
    FROM shown GROUP BY document_id, slot
)
SELECT id, document_id, capture_id, kind, author, reply_to, shard, capture, page, split, position AS shard_position,
       dated.time AS published, dated.day AS published_day, dated.source AS date_source,
       row_number() OVER (PARTITION BY document_id ORDER BY kind <> 'story', first_place) - 1 AS position
FROM merged JOIN shown USING (document_id, slot, visit);

CREATE VIEW kept_content AS
SELECT k.*, p.text, p.quotes, p.fingerprint
FROM kept k JOIN shard_posts p ON (p.shard, p.capture, p.position) = (k.shard, k.capture, k.shard_position);

-- For the tools that read shards: the captures that others have wholly replaced.
CREATE VIEW _superseded AS SELECT shard, capture FROM seen ANTI JOIN kept USING (shard, capture);

-- Every wording of a story that has had several.
CREATE VIEW versions AS
WITH wordings AS (
    SELECT s.document_id, s.id, k.id AS post_id, arg_min((s.shard, s.capture, s.position), s.visit) AS place,
           arg_min(s.capture_id, s.visit) AS capture_id, min(s.visit) AS first_visit,
           min(again.captured) AS first_captured, max(again.captured) AS last_captured
    FROM shown s
    JOIN kept k ON (k.document_id, k.kind, k.page, k.split) = (s.document_id, s.kind, s.page, s.split)
    JOIN seen again ON (again.document_id, again.digest) = (s.document_id, s.digest)
    WHERE s.kind = 'story' GROUP BY s.document_id, s.id, k.id
    QUALIFY count(*) OVER (PARTITION BY s.document_id) > 1
)
SELECT document_id, post_id, row_number() OVER (PARTITION BY document_id ORDER BY first_visit) AS version,
       w.id = post_id AS current, first_captured, last_captured, capture_id, text
FROM wordings w
JOIN shard_posts p ON (p.shard, p.capture, p.position)
                    = (struct_extract(place, 1), struct_extract(place, 2), struct_extract(place, 3));

-- A long post is a copy of the earliest in another document whose fingerprint agrees with its own in 22 of 32 places.
-- It is compared only with the earliest post that shares each run of four places, so the work stays linear.
CREATE TABLE copies AS
WITH RECURSIVE prints AS MATERIALIZED (
    SELECT id, document_id, fingerprint,
           row_number() OVER (ORDER BY coalesce(date_source = 'crawl', true), published, id) AS age
    FROM kept_content WHERE fingerprint IS NOT NULL
), candidates AS (
    SELECT DISTINCT age, min(age) OVER (PARTITION BY band, fingerprint[4 * band + 1 : 4 * band + 4]) AS older
    FROM prints, range(8) bands(band)
), links AS MATERIALIZED (
    SELECT own.id, arg_min(other.id, other.age) AS copy_of
    FROM candidates JOIN prints own USING (age) JOIN prints other ON other.age = older
    WHERE own.document_id <> other.document_id
      AND list_sum(list_transform(list_zip(own.fingerprint, other.fingerprint),
                                  lambda pair: CAST(pair[1] = pair[2] AS INTEGER))) >= 22
    GROUP BY own.id
), rooted AS (
    FROM links WHERE copy_of NOT IN (SELECT id FROM links)
    UNION ALL
    SELECT links.id, rooted.copy_of FROM links JOIN rooted ON links.copy_of = rooted.id
)
FROM rooted;

CREATE VIEW posts AS
SELECT id, document_id, kind, position, text, author, published, published_day, date_source, reply_to, capture_id,
       quotes, copy_of
FROM kept_content LEFT JOIN copies USING (id);

CREATE VIEW skipped AS SELECT file, file_offset, url, reason, damaged FROM shard_skipped;

CREATE VIEW passed AS SELECT kind, CAST(sum(records) AS BIGINT) AS records FROM shard_counts GROUP BY kind;
