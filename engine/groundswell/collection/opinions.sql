-- The public opinions and documents, from the tables `individual` and `aggregates`.

CREATE VIEW opinions AS
SELECT id, 'individual' AS type, document AS document_id, post AS post_id, start, stop, target, target_kind, holder,
       score, CAST(NULL AS DOUBLE) AS score_std_dev, polarity(score) AS polarity, sarcastic, 1 AS opinion_count,
       interestingness, target_interestingness, sentence_start, sentence_stop, rule, trace
FROM individual
UNION ALL BY NAME
SELECT md5(concat_ws(' ', type, document, post, sentence_start, paragraph_start, author,
                     CASE WHEN target IS NOT NULL THEN found_target END))[:20] AS id,
       type, document AS document_id, post AS post_id, coalesce(sentence_start, paragraph_start) AS start,
       coalesce(sentence_stop, paragraph_stop) AS stop, target, author AS holder,
       CASE WHEN target IS NOT NULL THEN target_kind END AS target_kind,
       score, score_std_dev, polarity, opinion_count, interestingness,
       CASE WHEN target IS NOT NULL THEN target_interestingness END AS target_interestingness
FROM aggregates;

CREATE VIEW documents AS
SELECT document_id AS id, canonical_url AS url, title, language, interestingness, CAST(fields AS JSON) AS fields,
       max(comment_script) OVER (PARTITION BY document_id) AS comment_script
FROM seen
LEFT JOIN (SELECT document AS document_id, exact_mean(interestingness) AS interestingness FROM individual GROUP BY ALL)
    USING (document_id)
QUALIFY row_number() OVER (PARTITION BY document_id ORDER BY has_posts DESC, split DESC, page, last_shown DESC, visit DESC) = 1;
