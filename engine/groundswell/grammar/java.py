"""The refusal of Java blocks, with the way to say each one's work here."""

import re

from groundswell.grammar.places import GrammarError, Place

# (what the Java holds, what it does, how to say that)
IDIOMS = (
    (r"\b\w*AS\.add\(|annotations\.add\(|addAnn\(", "add an annotation", ':label.Type = {feature = "value"}'),
    (r"\.remove(All)?\(", "remove", "remove :label.Type, or remove :label.Type.feature"),
    (r"(?<!doc\.)getFeatures\(\)\s*\.get\(", "read a feature", ":label.Type.feature"),
    (r"(?<!doc\.)getFeatures\(\)\s*\.put\(", "change a feature", ":label.Type.feature = value"),
    (r"putAll\(|toFeatureMap\(", "copy all features", ":label.Type = {:label.Other}"),
    (r"\bif\s*\(|\bswitch\s*\(", "branch", "if (:label.Type.feature == 1) action else action"),
    (
        r"get(Contained|Covering|Overlapping)",
        "find other annotations",
        "where :label contains ({Type}):other",
    ),
    (r"[sS]tringFor\(|getContent\(", "read the text", ":label@string or :label@cleanString"),
    (
        r"to(Lower|Upper)Case|substring\(|replace(All)?\(|trim\(",
        "work on strings",
        "lower(), replace() and so on",
    ),
    (r"doc\.getFeatures\(", "use a document feature", "@document.feature"),
)


def refusal(blocks: list[tuple[Place, str]]) -> GrammarError:
    lines = [f"Groundswell runs no Java, and this grammar has {len(blocks)} Java block(s)."]
    for place, code in blocks:
        lines.append(place.describe("Java block"))
        lines += [f"  to {work}: {how}" for sign, work, how in IDIOMS if re.search(sign, code)]
    lines.append("For anything else, register a Python action and write: call name. See docs/rules.md.")
    return GrammarError("\n".join(lines))
