import pytest

from groundswell.sources.lines import find_encoding

TEXT = "text\nThe café is closed.\nNo more crème brûlée for the people of this town.\n"


@pytest.mark.parametrize(
    ("data", "encoding"), [(TEXT.encode("cp1252"), "cp1252"), (TEXT.encode() + b"It costs \xa3 5.\n", "utf-8")]
)
def test_a_stray_byte_does_not_turn_utf_8_into_windows_1252(data, encoding):
    assert find_encoding(data) == encoding
