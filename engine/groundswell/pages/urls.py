"""What a URL says once the incidental is taken from it."""

import re
from urllib.parse import unquote, urlsplit, urlunsplit

from w3lib.url import safe_url_string

from groundswell.pages.hints import hints

DEFAULT_PORTS = {"http": ":80", "https": ":443"}
PATH_SESSION = re.compile(r";jsessionid=[^/]*", re.IGNORECASE)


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


def identity(canonical: str) -> tuple[str, ...]:
    """The same for http and https, with and without `www.`, and for any order of the parameters."""
    _, host, path, query, route = urlsplit(canonical)
    parameters = sorted(unquote(pair, "latin-1") for pair in query.split("&"))
    return host.removeprefix("www."), unquote(path, "latin-1").rstrip("/"), route, *parameters
