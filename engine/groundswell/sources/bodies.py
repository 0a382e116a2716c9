"""Turning a crawled response's payload into the page's text."""

import codecs
import zlib
from io import BytesIO

import brotlicffi
from w3lib.encoding import html_to_unicode
from warcio.bufferedreaders import ChunkedDataReader

from groundswell.sources.compression import GZIP_MAGIC, GZIP_WINDOW, ZSTANDARD
from groundswell.sources.items import MAX_RECORD_BYTES, TOO_LARGE, PageRecord, Unusable

UTF_16_MARKS = (codecs.BOM_UTF16_LE, codecs.BOM_UTF16_BE)


def page_text(record: PageRecord) -> str:
    body = record.payload
    if "chunked" in record.http.get("transfer-encoding", "").lower():
        body = ChunkedDataReader(BytesIO(body)).read()
    encoding = record.http.get("content-encoding", "").lower()
    try:
        body = _decompress(body, encoding)
    except (zlib.error, brotlicffi.error, ZSTANDARD.error):
        raise Unusable(f"the page's {encoding or 'gzip'} data is corrupt") from None
    if len(body) > MAX_RECORD_BYTES:
        raise Unusable(f"the decompressed page is {TOO_LARGE}", damaged=False)
    if body.count(0, 0, 256) > 4 and not body.startswith(UTF_16_MARKS):
        raise Unusable("the page is binary data, not HTML", damaged=False)
    return html_to_unicode(record.http.get("content-type"), body)[1]


def _decompress(body: bytes, encoding: str) -> bytes:
    """At most one byte over the limit. warcio's decoders have no limit, and report faults on stderr."""
    limit = MAX_RECORD_BYTES + 1
    if body.startswith(GZIP_MAGIC):
        return zlib.decompressobj(GZIP_WINDOW).decompress(body, limit)
    if body[:512].lstrip(b"\xef\xbb\xbf \t\r\n").startswith(b"<"):  # crawlers decode, yet keep the header
        return body
    if encoding == "br":
        return bytes(brotlicffi.Decompressor().decompress(body, output_buffer_limit=limit))
    if encoding == "deflate":  # servers send it both with and without zlib's wrapper
        wrapped = int.from_bytes(body[:2]) % 31 == 0
        return zlib.decompressobj(zlib.MAX_WBITS if wrapped else -zlib.MAX_WBITS).decompress(body, limit)
    if encoding == "zstd":
        return bytes(ZSTANDARD.decompressor().decompress(body, limit))
    if encoding == "compress":
        raise Unusable(f"the page is compressed with {encoding}, which is not supported", damaged=False)
    return body
