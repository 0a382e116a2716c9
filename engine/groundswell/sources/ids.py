"""Ids that survive recaptures: a page's comes from its URL, a row's and a post's from their content."""

import re
from hashlib import blake2b
from urllib.parse import unquote, urlsplit, urlunsplit

from w3lib.url import safe_url_string

from groundswell.pages import hints

DEFAULT_PORTS = {"http": ":80", "https": ":443"}
PATH_SESSION = re.compile(r";jsessionid=[^/]*", re.IGNORECASE)


def content_id(*parts: str | None) -> str:
    return blake2b("\0".join(part or "" for part in parts).encode(), digest_size=12).hexdigest()


def canonical_url(url: str) -> str | None:
    """The URL without what only says how a visitor came to it. None if it is not a URL."""
    try:
        scheme, host, path, query, fragment = urlsplit(safe_url_string(url))
    except ValueError:
        return None
    if not scheme:
        return None
    incidental = hints().incidental_parameters
    kept = [pair for pair in query.split("&") if pair and not incidental.fullmatch(pair)]
    host = host.lower().removesuffix(DEFAULT_PORTS.get(scheme, ""))
    route = fragment if fragment.startswith(("!", "/")) else ""  # how script-built sites name their pages
    return urlunsplit((scheme, host, PATH_SESSION.sub("", path) or "/", "&".join(kept), route))


def page_id(canonical: str) -> str:
    """The same for http and https, with and without `www.`, and for any order of the parameters."""
    _, host, path, query, route = urlsplit(canonical)
    parameters = sorted(unquote(pair, "latin-1") for pair in query.split("&"))
    return content_id(host.removeprefix("www."), unquote(path, "latin-1").rstrip("/"), route, *parameters)
