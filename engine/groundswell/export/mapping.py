"""Which triples each row of a collection's tables becomes. docs/rdf.md describes the result."""

from collections.abc import Iterator
from dataclasses import dataclass

from groundswell.collection import Collection
from groundswell.collection.database import literal
from groundswell.export.terms import address, choice, count, iri, moment, number, term, text, typed

AGGREGATES = {
    "document": "gs:DocumentOpinion",
    "documentTarget": "gs:DocumentTargetOpinion",
    "commentSet": "gs:CommentSetOpinion",
    "sentence": "gs:SentenceOpinion",
    "paragraph": "gs:ParagraphOpinion",
    "post": "gs:PostOpinion",
    "author": "gs:AuthorOpinion",
}
POLARITIES = {"positive": "marl:Positive", "negative": "marl:Negative", "neutral": "marl:Neutral"}
# An author's name means something on one site only.
ACCOUNT = "md5(regexp_extract(coalesce(url, ''), '://(?:www\\.)?([^/?#]*)', 1) || ' ' || author)[:20]"
POSTS = f"(SELECT posts.*, url, {ACCOUNT} AS account FROM posts JOIN documents ON documents.id = document_id)"
# Each aggregate with the individual opinions that went into it.
MEMBERS = """(
    WITH member AS (
        SELECT o.*, kind, author FROM opinions o JOIN posts p ON p.id = post_id WHERE type = 'individual'
    ), keyed AS (
        SELECT id, document_id, start,
               unnest(['document', 'documentTarget', 'commentSet', 'author', 'post', 'sentence', 'paragraph']) AS type,
               unnest(['', target, CASE kind WHEN 'comment' THEN '' END, author, post_id, post_id, post_id]) AS key
        FROM member
    )
    SELECT a.id, m.id AS member
    FROM opinions a JOIN keyed m ON (m.document_id, m.type, m.key)
                                  = (a.document_id, a.type, coalesce(a.target, a.holder, a.post_id, ''))
    WHERE a.start IS NULL OR (m.start >= a.start AND m.start < a.stop) ORDER BY ALL
)"""


def _describe(source: str, subject: str, *properties: tuple[str, str]) -> str:
    """A query with the N-Triples about one subject in each row. A property whose value is null is left out."""
    lines = (f"subject || {literal(f' {iri(name)} ')} || {value} || E' .\\n'" for name, value in properties)
    return f"SELECT concat({', '.join(lines)}) FROM (SELECT *, {subject} AS subject FROM {source})"


def _a(name: str) -> tuple[str, str]:
    return "rdf:type", term(name)


@dataclass(frozen=True)
class _Mapping:
    collection: Collection
    base: str

    def node(self, kind: str, *key: str) -> str:
        path = " || '/' || ".join(key)
        return f"({literal(f'<{self.base}{kind}/')} || {path} || '>')"

    @property
    def run_node(self) -> str:
        return self.node("run", literal(self.collection.manifest.tables))

    @property
    def target_node(self) -> str:
        # A name of dots alone would be read as a step up in a path.
        return self.node("target", "replace(url_encode(target), '.', '%2E')")

    def run(self) -> Iterator[str]:
        manifest = self.collection.manifest
        assert manifest.analysis
        yield _describe(
            "(SELECT 1)",
            self.run_node,
            _a("marl:SentimentAnalysis"),
            ("marl:minPolarityValue", number("-1.0")),
            ("marl:maxPolarityValue", number("1.0")),
            ("gs:software", text(literal(manifest.analysis.software))),
            ("gs:pipelineDigest", text(literal(manifest.analysis.digest))),
            ("gs:boringness", number(str(manifest.settings.boringness))),
        )
        inputs = f"(SELECT unnest([{', '.join(map(literal, sorted(manifest.inputs)))}]) AS digest)"
        yield _describe(inputs, self.run_node, ("prov:used", self.node("input", "digest[:16]")))
        yield _describe(inputs, self.node("input", "digest[:16]"), _a("prov:Entity"), ("gs:sha256", text("digest")))

    def pages(self) -> Iterator[str]:
        yield _describe(
            "documents",
            self.node("document", "id"),
            _a("gs:Document"),
            ("gs:url", address("url")),
            ("dcterms:title", text("title")),
            ("gs:commentScript", text("comment_script")),
            ("dcterms:language", text("language")),
            ("gs:globalInterestingness", number("interestingness")),
        )
        yield _describe(
            "captures",
            self.node("capture", "id"),
            _a("prov:Entity"),
            ("rdf:type", f"CASE WHEN captured IS NOT NULL THEN {term('mem:Memento')} END"),
            ("gs:captureOf", self.node("document", "document_id")),
            ("prov:wasDerivedFrom", self.node("input", "input")),
            ("mem:original", f"CASE WHEN captured IS NOT NULL THEN {address('url')} END"),
            ("mem:mementoDatetime", moment("captured")),
            ("gs:replay", address("replay")),
            ("gs:warcRecordId", text("record_id")),
            ("gs:warcFile", text("parse_filename(file)")),
            ("gs:warcOffset", count("file_offset")),
            ("gs:payloadDigest", text("digest")),
        )

    def posts(self) -> Iterator[str]:
        yield _describe(
            f"(FROM {POSTS} ORDER BY document_id, position)",
            self.node("post", "id"),
            _a("sioc:Post"),
            ("rdf:type", choice("kind", {"comment": "sioct:Comment"})),
            _a("nif:Context"),
            ("dcterms:isPartOf", self.node("document", "document_id")),
            ("prov:wasDerivedFrom", self.node("capture", "capture_id")),
            ("sioc:has_creator", self.node("account", "account")),
            ("gs:copyOf", self.node("post", "copy_of")),
            ("sioc:reply_of", self.node("post", "reply_to")),
            ("dcterms:created", f"CASE WHEN date_source <> 'crawl' THEN {moment('published')} END"),
            ("gs:dateSource", text("date_source")),
            ("nif:sourceUrl", address("url")),
            ("nif:isString", text("text")),
        )
        accounts = f"(SELECT DISTINCT account, author FROM {POSTS} WHERE author IS NOT NULL ORDER BY ALL)"
        yield _describe(
            accounts, self.node("account", "account"), _a("sioc:UserAccount"), ("sioc:name", text("author"))
        )

    def opinions(self) -> Iterator[str]:
        span = self.node("span", "post_id", "start", "stop")
        words = "substr(text, start + 1, stop - start)"
        yield _describe(
            """(SELECT target, min(target_kind) AS kind, bool_and(target_kind = 'event') AS event
                FROM opinions WHERE target IS NOT NULL GROUP BY target ORDER BY target)""",
            self.target_node,
            ("rdf:type", f"CASE WHEN event THEN {term('sem:Event')} ELSE {term('gs:Entity')} END"),
            ("rdfs:label", text("target")),
            ("gs:kind", text("kind")),
        )
        yield _describe(
            f"""(SELECT post_id, start, stop, {words} AS words
                 FROM (SELECT DISTINCT post_id, start, stop FROM opinions WHERE start IS NOT NULL)
                 JOIN posts ON id = post_id ORDER BY ALL)""",
            span,
            _a("nif:OffsetBasedString"),
            ("nif:referenceContext", self.node("post", "post_id")),
            ("nif:beginIndex", count("start")),
            ("nif:endIndex", count("stop")),
            ("nif:anchorOf", text("words")),
        )
        sentence = "substr(text, sentence_start + 1, sentence_stop - sentence_start)"
        yield _describe(
            f"(SELECT o.*, {sentence} AS sentence FROM opinions o LEFT JOIN posts p ON p.id = post_id ORDER BY o.id)",
            self.node("opinion", "id"),
            ("rdf:type", f"if(type = 'individual', {term('marl:Opinion')}, {term('marl:AggregatedOpinion')})"),
            ("rdf:type", choice("type", AGGREGATES)),
            (
                "marl:extractedFrom",
                f"coalesce({span}, {self.node('post', 'post_id')}, {self.node('document', 'document_id')})",
            ),
            ("marl:opinionText", text("sentence")),
            ("marl:describesObject", self.target_node),
            ("marl:polarityValue", number("score")),
            ("marl:hasPolarity", choice("polarity", POLARITIES)),
            ("marl:opinionCount", count("CASE WHEN type <> 'individual' THEN opinion_count END")),
            ("gs:scoreStdDev", number("score_std_dev")),
            ("gs:holder", text("holder")),
            ("gs:sarcastic", typed("sarcastic", "boolean")),
            ("gs:globalInterestingness", number("interestingness")),
            ("gs:targetInterestingness", number("target_interestingness")),
            ("gs:rule", text("rule")),
            ("prov:wasGeneratedBy", self.run_node),
        )
        yield _describe(MEMBERS, self.node("opinion", "id"), ("marl:aggregatesOpinion", self.node("opinion", "member")))

    def events(self) -> Iterator[str]:
        event, interval = self.node("event", "id"), self.node("event", "id", "'interval'")
        yield _describe(
            "events",
            event,
            _a("gs:OpinionEvent"),
            _a("sem:Event"),
            ("gs:about", self.target_node),
            ("time:hasTime", interval),
            ("gs:method", text("method")),
            ("gs:strength", number("strength")),
            ("gs:score", number("score")),
            ("gs:baseline", number("baseline")),
            ("prov:wasGeneratedBy", self.run_node),
        )
        ends = {"time:hasBeginning": "begins", "time:hasEnd": "ends"}
        instants = {name: self.node("event", "id", literal(column)) for name, column in ends.items()}
        yield _describe("events", interval, _a("time:ProperInterval"), *instants.items())
        for name, column in ends.items():
            stamp = "time:inXSDDateTimeStamp", moment(column, "dateTimeStamp")
            yield _describe("events", instants[name], _a("time:Instant"), stamp)
        yield _describe("evidence", self.node("event", "event_id"), ("gs:evidence", self.node("post", "post_id")))

    def event_labels(self) -> Iterator[str]:
        event = self.node("event", "id")
        changes = """(SELECT id, type[:-2] AS series, if(type[-1] = '+', 'increase', 'decrease') AS direction
                      FROM (SELECT id, unnest(types) AS type FROM events))"""
        change = self.node("change", "series", "direction")
        yield _describe(changes, event, ("gs:change", change))
        yield _describe(
            f"(SELECT DISTINCT series, direction FROM {changes} ORDER BY ALL)",
            change,
            _a("gs:ChangeIndicator"),
            ("gs:series", text("series")),
            ("gs:direction", text("direction")),
        )
        keywords = "(SELECT id, unnest(keywords) AS word, unnest(keyword_weights) AS weight FROM events)"
        keyword = self.node("event", "id", "'keyword'", "url_encode(word)")
        yield _describe(keywords, event, ("gs:keyword", keyword))
        yield _describe(keywords, keyword, _a("gs:Keyword"), ("gs:term", text("word")), ("gs:weight", number("weight")))


def queries(collection: Collection, base: str) -> Iterator[str]:
    mapping = _Mapping(collection, base)
    for part in (mapping.run, mapping.pages, mapping.posts, mapping.opinions, mapping.events, mapping.event_labels):
        yield from part()
