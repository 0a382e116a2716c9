"""The rule language: JAPE, with declarative actions in place of Java.

A grammar is parsed (`parse`, `build`, `load`) into `syntax`. Each phase is compiled to tables (`automaton`).
For a batch, its tests are evaluated on whole columns (`conditions`), one kernel finds the matches (`kernel`,
driven by `matcher`), and the actions are applied to all of them at once (`actions`).
"""

from groundswell.grammar.grammar import Grammar
from groundswell.grammar.places import GrammarError

__all__ = ["Grammar", "GrammarError"]
