import pytest

from groundswell.pages import split_page

THEIRS = "The new bridge is a wonderful piece of work."
OURS = "I could not disagree more, for it is the ugliest thing in the whole town."
STORY = "The council has closed the old bridge for repairs that are expected to last until the autumn."


def last_post(text, wrapper="div"):
    posts = "".join(
        f'<div class="post"><a href="/member.php?u={day}">Ann{day}</a><div>{day} Mar 2013, 10:00</div>'
        f'<{wrapper} class="said">{said}</{wrapper}></div>'
        for day, said in enumerate([STORY, STORY[4:], text], 1)
    )
    return split_page(posts, "http://town.example/talk").comments[-1]


def quoted(part):
    return [part.text[start:stop] for start, stop in part.quotes]


@pytest.mark.parametrize(
    ("markup", "heading"),
    [
        (f"<blockquote>{THEIRS}</blockquote>", ""),
        (f"<blockquote><cite>Bob wrote:</cite><div>{THEIRS}</div></blockquote>", "Bob wrote:\n\n"),
        (f'<div class="quotetitle">Bob</div><div class="quotecontent">{THEIRS}</div>', "Bob\n\n"),
        (f'<table><tr><td><b>Bob wrote:</b><tr><td class="quote">{THEIRS}</table>', "Bob wrote:\n\n"),
        (f"<div><div>Quote:</div><table><tr><td>{THEIRS}</table></div>", ""),
        (f'<div class="bbcode_quote"><div class="message">{THEIRS}</div></div>', ""),
        (f"<p>Bob schrieb:</p><blockquote>{THEIRS}</blockquote>", "Bob schrieb:\n\n"),
        (f"<blockquote><blockquote>No.</blockquote>{THEIRS}</blockquote>", "No.\n\n"),
        (f"Bob wrote:<br>&gt;&gt; No.<br>&gt; {THEIRS}<br>", "Bob wrote:\n>> No.\n> "),
    ],
)
def test_a_quotation_is_marked_with_its_attribution(markup, heading):
    post = last_post(markup + OURS)
    assert (quoted(post), post.author) == ([heading + THEIRS], "Ann3")
    assert post.text.endswith(OURS)


def test_answers_between_quotations_are_the_writers_own():
    post = last_post(f"<blockquote>{THEIRS}</blockquote>{OURS}<blockquote>It is cheap.</blockquote>Hardly.")
    assert quoted(post) == [THEIRS, "It is cheap."]


@pytest.mark.parametrize("line", ["&gt;5 miles is too far to walk", "&gt;_&lt;", '<span class="quote">So</span> then'])
def test_what_only_looks_like_a_quotation(line):
    assert last_post(f"{line}<br>{OURS}").quotes == ()


def test_a_post_may_be_nothing_but_a_quotation():
    assert quoted(last_post(f"<blockquote>{THEIRS}</blockquote>")) == [THEIRS]


def test_a_template_may_indent_every_post():
    assert quoted(last_post(f"<blockquote>{THEIRS}</blockquote>{OURS}", wrapper="blockquote")) == [THEIRS]


@pytest.mark.parametrize("rule", ["<br>_________________<br>", "<p>--</p>"])
def test_a_signature_after_a_rule_is_left_out(rule):
    assert last_post(f"{OURS}{rule}Life is beautiful!").text == OURS


def test_a_story_marks_its_block_quotations_but_not_its_indentation():
    body = f"<p>{STORY}</p><blockquote><p>{THEIRS}</p></blockquote><p>{OURS}</p>"
    for html in (
        body,
        f"<blockquote>{body}</blockquote>",
        f"<blockquote>{body}</blockquote><blockquote>{STORY}</blockquote>",
    ):
        assert quoted(split_page(html, "http://town.example/").story) == [THEIRS]
