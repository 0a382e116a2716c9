"""One set of names for each passage, from what the teachers and annotators said."""

from collections import Counter, defaultdict
from collections.abc import Iterable

from corpus import Passage

from groundswell.language.knowledge import NameRules, read_rules, rules_file

Span = tuple[int, int, str]
KINDS = ("person", "organization", "location", "event", "group", "product", "work", "law")
MAIN_KINDS = KINDS[:3]
KIND_OF = read_rules(rules_file(None, "names.yaml"), NameRules).spacy_kinds
PROPER_TAGS = {"NNP", "NNPS"}


def teacher_names(passage: Passage) -> list[Span]:
    """The spaCy teacher's names in our kinds, trimmed of articles and possessives as the other sources are."""
    spans = ((a, b, KIND_OF[label]) for a, b, label in passage["teacher_entities"] if label in KIND_OF)
    return _trimmed(passage, spans)


def combined_names(passage: Passage, better: Iterable[Span]) -> list[Span]:
    """The better source's names, and the spaCy teacher's of the kinds that this source does not mark."""
    spans = _trimmed(passage, (span for span in better if span[2] in KINDS))
    taken = {index for first, stop, _ in spans for index in range(first, stop)}
    rest = (span for span in teacher_names(passage) if span[2] not in MAIN_KINDS)
    return sorted(spans + [span for span in rest if taken.isdisjoint(range(*span[:2]))])


def with_proper_nouns(passage: Passage, spans: list[Span]) -> list[Span]:
    """For the treebank, whose tags are right: a person, organisation or place has a proper noun in it."""
    return [s for s in spans if s[2] not in MAIN_KINDS or PROPER_TAGS & {*passage["tags"][s[0] : s[1]]}]


def usual_kinds(passages: Iterable[Passage]) -> dict[str, str]:
    """The names that nearly always have one kind. The spaCy teacher often takes a surname for a company."""
    counts: dict[str, Counter[str]] = defaultdict(Counter)
    for passage in passages:
        for first, stop, kind in passage["entities"]:
            counts[" ".join(passage["words"][first:stop])][kind] += 1
    usual = {name: (*kinds.most_common(1)[0], kinds.total()) for name, kinds in counts.items()}
    return {name: kind for name, (kind, count, total) in usual.items() if count >= max(3, 0.8 * total)}


def corrected(passage: Passage, usual: dict[str, str]) -> list[Span]:
    words = passage["words"]
    return [(a, b, usual.get(" ".join(words[a:b]), kind)) for a, b, kind in passage["entities"]]


def _trimmed(passage: Passage, spans: Iterable[Span]) -> list[Span]:
    words, tags, kept = passage["words"], passage["tags"], []
    for first, stop, kind in spans:
        while first < stop and (words[first].lower() == "the" or not any(map(str.isalnum, words[first]))):
            first += 1
        while first < stop and (tags[stop - 1] == "POS" or not any(map(str.isalnum, words[stop - 1]))):
            stop -= 1
        if first < stop and not any(word[0] == "@" or "://" in word for word in words[first:stop]):
            kept.append((first, stop, kind))
    return kept
