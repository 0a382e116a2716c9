-- The individual opinions of the posts that were kept, with one name for one thing.

CREATE TABLE found AS
SELECT o.* EXCLUDE (shard, capture, position), document_id AS document, k.id AS post, kind AS post_kind, author
FROM shard_opinions o JOIN kept k ON (o.shard, o.capture, o.position) = (k.shard, k.capture, k.shard_position);

-- Names that differ in case only take the commonest spelling, except that a word such as "apple" and an acronym such as
-- "RAND" stay apart from a name. A bare surname joins a full name that is in several documents, if that is nearly the
-- only one in the collection to end in it.
CREATE TABLE names AS
WITH usage AS (
    SELECT target, target_kind, count(DISTINCT document) AS documents,
           if(target = upper(target) AND target_kind = 'organization', target, lower(target)) AS folded
    FROM found WHERE target_kind NOT IN ('term', 'event') OR contains(target, ' ') GROUP BY ALL
), spelt AS (
    SELECT folded, arg_max(target, (documents, target)) AS name,
           arg_max(target_kind, (documents, target, target_kind)) AS kind, sum(documents) AS documents
    FROM usage GROUP BY ALL
), endings AS (
    SELECT string_split(folded, ' ')[-1] AS folded, name, kind, documents
    FROM spelt WHERE contains(spelt.folded, ' ') AND name <> lower(name) AND kind <> 'location'
), meant AS (
    -- The tagger gets the kinds of unfamiliar names wrong, so a word of another kind joins a far commoner name too.
    SELECT folded, arg_max({'name': e.name, 'kind': e.kind}, (e.documents, e.name)) AS full_name
    FROM spelt bare JOIN endings e USING (folded)
    WHERE bare.kind <> 'location' AND (e.kind = 'person' OR bare.kind <> 'person' OR e.documents >= 10 * bare.documents)
    GROUP BY folded, bare.kind, bare.documents
    HAVING max(e.documents) >= 3 AND max(e.documents) >= 0.85 * sum(e.documents)
       AND (bare.kind = 'person' OR max(e.documents) >= 10 * bare.documents)
)
SELECT target, target_kind, coalesce(full_name.kind, kind) AS kind, coalesce(full_name.name, name) AS name
FROM usage JOIN spelt USING (folded) LEFT JOIN meant USING (folded);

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
