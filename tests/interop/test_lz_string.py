"""Packing and unpacking the text in a link."""

import pytest
from hypothesis import given, strategies

from cpmodel.interop.fpuzzles.lz_string import compress, decompress
from tests.interop.packing import pack


def test_a_text_is_packed_as_the_javascript_library_packs_it():
    assert compress("Hello, world") == "BIUwNmD2A0AEDukBOYAmQ==="


@given(strategies.text('ab{"1', min_size=1, max_size=300))
def test_what_we_pack_is_unpacked(text):
    assert decompress(compress(text).rstrip("=")) == text


@given(strategies.text("ab{é☕😀", max_size=300))
def test_what_another_writer_packs_is_unpacked(text):
    assert decompress(pack(text)) == text


def test_a_link_may_not_expand_without_bound(monkeypatch):
    monkeypatch.setattr("cpmodel.interop.fpuzzles.lz_string.MAX_LENGTH", 1000)
    assert decompress(pack("a" * 1000)) == "a" * 1000
    with pytest.raises(ValueError, match="past the limit"):
        decompress(pack("a" * 1001))
