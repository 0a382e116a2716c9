"""Judging a pipeline's opinions against one label for each text, or for each target in a text."""

from collections.abc import Sequence

from groundswell.annotations import Annotation, Document
from groundswell.authoring.gold import Row
from groundswell.authoring.scores import NO_RULE, Evaluation, Mistake
from groundswell.errors import GroundswellError, suggest
from groundswell.grammar.comparisons import as_number

POLARITIES = ("positive", "negative", "neutral")
SARCASM = {"true": "sarcastic", "false": "literal", "sarcastic": "sarcastic", "literal": "literal"}


class LabelJudge:
    def as_input(self, row: Row) -> Row:
        if not isinstance(row.get("text"), str) or "label" not in row:
            raise GroundswellError(f"a row needs a 'text' and a 'label'. This one has: {', '.join(row)}.")
        _label(row)
        if "target" not in row:
            return {"text": row["text"]}
        target = str(row["target"])
        start = as_number(row.get("start", row["text"].find(target)))
        if not isinstance(start, int) or start < 0 or not row["text"].startswith(target, start):
            raise GroundswellError(f"the target '{target}' is not in the text{', at its start' * ('start' in row)}.")
        entity = {"type": "Entity", "start": start, "end": start + len(target), "features": {"name": target}}
        return {"text": row["text"], "annotations": [entity]}

    def judge(self, place: str, row: Row, document: Document, evaluation: Evaluation) -> None:
        gold, target = _label(row), str(row["target"]) if "target" in row else None
        opinions = [a for a in document.annotations("Opinion") if a.features.get("type", "individual") == "individual"]
        opinions = [a for a in opinions if target in (None, a.features.get("target"))]
        if gold in POLARITIES:
            found = _polarity(document, target)
            causes = [a for a in opinions if (_score(a) > 0) == (found == "positive")]
        else:
            causes = [a for a in opinions if a.features.get("sarcastic")]
            found = "sarcastic" if causes else "literal"
        evaluation.tallies[gold].gold += 1
        evaluation.tallies[found].found += 1
        evaluation.tallies[gold].correct += gold == found
        if gold != found:
            about = f" about {target}" if target else ""
            evaluation.mistakes[_blame(causes)].append(Mistake(place, row["text"], f"{found}{about}, should be {gold}"))


def _label(row: Row) -> str:
    label = str(row["label"]).strip().lower()
    if label not in POLARITIES and label not in SARCASM:
        raise GroundswellError(f"there is no label '{row['label']}'. {suggest(label, [*POLARITIES, *SARCASM])}")
    return SARCASM.get(label, label)


def _score(opinion: Annotation) -> float:
    return as_number(opinion.features.get("score")) or 0.0


def _polarity(document: Document, target: str | None) -> str:
    wanted = "documentTarget" if target else "document", target
    for opinion in document.annotations("Opinion"):
        if (opinion.features.get("type"), opinion.features.get("target")) == wanted:
            return str(opinion.features.get("polarity"))
    return "neutral"


def _blame(opinions: Sequence[Annotation]) -> str:
    """The rule or list that gave the strongest of these opinions its sign."""
    if not opinions:
        return NO_RULE
    strongest = max(opinions, key=lambda opinion: abs(_score(opinion)))
    rule, positive = strongest.rule or "(given)", _score(strongest) > 0
    for step in reversed(strongest.trace):
        if ((as_number(step.score) or 0) > 0) != positive:
            break
        rule = step.rule
    return rule
