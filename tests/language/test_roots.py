import pytest

from groundswell.errors import GroundswellError
from groundswell.language.knowledge import rules_file
from groundswell.language.roots import Roots

ENDINGS, IRREGULAR = rules_file(None, "roots.yaml"), rules_file(None, "irregular.tsv")
ROOTS = Roots(ENDINGS, IRREGULAR)
CASES = """
    n't RB not | n’t RB not | 's VBZ be | 's POS 's | ca MD can | were VBD be | thought VBD think
    thought NN thought | better JJR good | worst JJS bad | nicer JJR nice | biggest JJS big | happier JJR happy
    loved VBD love | hoping VBG hope | hopping VBG hop | visited VBN visit | hated VBD hate | tried VBD try
    agreed VBD agree | needed VBD need | dying VBG die | cancelled VBN cancel | failed VBD fail | missed VBD miss
    boring JJ boring | services NNS service | buses NNS bus | cities NNS city | movies NNS movie | wives NNS wife
    women NNS woman | crises NNS crisis | news NNS news | watches VBZ watch | goes VBZ go | s NNS s
"""


@pytest.mark.parametrize("case", CASES.strip().replace("\n", "|").split("|"), ids=str.strip)
def test_roots(case):
    word, tag, root = case.split()
    assert ROOTS.root(word, tag) == root


@pytest.mark.parametrize(
    ("name", "content", "message"),
    [
        ("irregular.tsv", "# A comment\nVBD go went\n", "irregular.tsv:2"),
        ("roots.yaml", "rules:\n  - {tags: NNS, endings: s, stems: '('}", "rules.0.stems"),
        ("roots.yaml", "rules:\n  - {tags: NNS, endings: s, ad: y}", "rules.0.ad"),
        ("roots.yaml", "rules: [", "not valid YAML"),
    ],
)
def test_a_broken_table_is_named(tmp_path, name, content, message):
    (tmp_path / name).write_text(content)
    with pytest.raises(GroundswellError, match=message):
        Roots(rules_file(tmp_path, "roots.yaml"), rules_file(tmp_path, "irregular.tsv"))
