"""Ids that survive recaptures: a page's comes from its URL, a row's and a post's from their content."""

from hashlib import blake2b

from groundswell.pages.urls import canonical_url, identity

__all__ = ["canonical_url", "content_id", "page_id"]


def content_id(*parts: str | None) -> str:
    return blake2b("\0".join(part or "" for part in parts).encode(), digest_size=12).hexdigest()


def page_id(canonical: str) -> str:
    return content_id(*identity(canonical))
