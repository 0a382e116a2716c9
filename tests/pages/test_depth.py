"""Deep pages are split or refused by a process with little memory and time."""

import subprocess
import sys

import pytest

CAPPED = """
import resource
from groundswell.pages import PageRefused, split_page

resource.setrlimit(resource.RLIMIT_CPU, (30, 30))
resource.setrlimit(resource.RLIMIT_DATA, (2**30, 2**30))
comment = '<div class="comment"><b class="author">Ann</b><time>1 March 2013</time><p>Quite so.</p>'
panels = '<div class="share menu">' * 1900 + "<i>a</i>" * 100_000 + "<p>a"
for html in ("<div>" * 500_000, comment * 500, panels):
    try:
        print(len(split_page(html, "http://town.example/").comments))
    except PageRefused as error:
        print(error)
"""


@pytest.mark.skipif(sys.platform != "linux", reason="the caps are Linux's")
def test_deep_pages_under_a_cap():
    done = subprocess.run([sys.executable, "-c", CAPPED], capture_output=True, text=True, check=True)
    assert done.stdout.splitlines() == ["the page's elements are nested more than 2,000 deep", "500", "0"]
