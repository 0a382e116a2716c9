from datetime import UTC, datetime

import pytest
from hypothesis import given
from hypothesis import strategies as st

from groundswell.pages import find_date

NOW = datetime(2020, 3, 10, 12, tzinfo=UTC)


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("Posted on March 5th, 2013 at 9:07 pm", "2013-03-05 21:07"),
        ("#12 Tue Mar 05, 2013 12:07 am", "2013-03-05 00:07"),
        ("Sat, Jun 18 '05, 10:24 AM", "2005-06-18 10:24"),
        ("5. März 2013 um 21:07 Uhr", "2013-03-05 21:07"),
        ("le 1er août 2013 à 21h07", "2013-08-01 21:07"),
        ("5 de marzo de 2013", "2013-03-05 00:00"),
        ("5 марта 2013, 21:07", "2013-03-05 21:07"),
        ("2013年3月5日 21:07", "2013-03-05 21:07"),
        ("05.03.13 21:07 CET", "2013-03-05 20:07"),
        ("3 hours ago", "2020-03-10 09:00"),
        ("an hour ago", "2020-03-10 11:00"),
        ("vor 2 Tagen", "2020-03-08 12:00"),
        ("il y a 5 minutes", "2020-03-10 11:55"),
        ("3天前", "2020-03-07 12:00"),
        ("Yesterday, 08:15 PM", "2020-03-09 20:15"),
        ("March 2", "2020-03-02 00:00"),
        ("December 2", "2019-12-02 00:00"),
    ],
)
def test_dates_as_pages_write_them(text, expected):
    assert f"{find_date(text, now=NOW).moment:%Y-%m-%d %H:%M}" == expected


@pytest.mark.parametrize("text", ["42", "1,942 views", "May 2019", "version 1.2.3", "192.0.2.10", "31 February 2013"])
def test_other_numbers_are_not_dates(text):
    assert find_date(text, now=NOW) is None


def test_relative_dates_need_the_time_of_the_crawl():
    assert find_date("3 hours ago") is find_date("March 2") is None


@given(st.dates(datetime(1995, 1, 1).date(), NOW.date()), st.sampled_from(["%B %d, %Y", "%d %b %Y", "%d.%m.%Y", "%F"]))
def test_any_day_is_read_back(day, spelling):
    assert find_date(f"Reply 7 by Ann on {day.strftime(spelling)}").day == day
