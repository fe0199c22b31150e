import pytest
from hypothesis import given
from hypothesis import strategies as st

from advent import AdventError, a5

ascii_text = st.text(st.characters(max_codepoint=127))
words = st.text(st.characters(max_codepoint=127), max_size=5)


def test_blanks_pack_to_the_documented_value():
    assert a5.pack("") == 0o201004020100
    assert a5.unpack(0o201004020100) == "     "


def test_a_letter_makes_a_negative_word():
    assert a5.format_octal(a5.pack("A")) == "405004020100"
    assert a5.to_signed(a5.pack("A")) == 0o405004020100 - 2**36


@given(words)
def test_round_trip(text):
    packed = a5.pack(text)
    assert packed % 2 == 0
    assert a5.unpack(packed) == a5.unpack(a5.to_signed(packed)) == text.ljust(5)
    assert a5.apply_mask(a5.apply_mask(packed)) == packed


@given(ascii_text)
def test_long_text_round_trips(text):
    assert a5.unpack_text(a5.pack_text(text)).rstrip(" ") == text.rstrip(" ")


@given(st.text("AB ", max_size=7), st.text("AB ", max_size=7))
def test_words_match_when_they_pack_identically(first, second):
    assert (a5.make_lookup_key(first) == a5.make_lookup_key(second)) == (
        a5.pack_text(first)[0] == a5.pack_text(second)[0]
    )


@pytest.mark.parametrize("invalid_call", [lambda: a5.pack("PLOVER"), lambda: a5.pack("É"), lambda: a5.unpack(2**36)])
def test_out_of_range_input_is_rejected(invalid_call):
    with pytest.raises(AdventError):
        invalid_call()


def test_the_command_packs_and_unpacks(cli):
    packed = cli("a5", "pack", "--phrog", "COLOSSAL").out.splitlines()
    for column in 0, 2, 4:
        assert cli("a5", "unpack", "--phrog", *(line.split()[column] for line in packed)).out == "COLOSSAL  \n"
    assert cli("a5", "unpack", "201004020100").out == "     \n"
    assert cli("a5", "unpack", "frog").status == 2
