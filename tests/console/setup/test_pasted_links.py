import html
import textwrap
from urllib.parse import quote

import pytest
from attrs import evolve

from pinky.client.person.joining import find_link
from pinky.model.clients import Link, Role
from pinky.model.errors import PinkyError

LINK = Link(
    web_url="https://nas.example:7466/",
    port=7465,
    fingerprint="0f" * 32,
    code="c0de" * 8,
    role=Role.APPROVER,
)
TEXT = str(LINK)

PASTES = {
    "as it is": lambda link: link,
    "with space around": lambda link: f"\ufeff  {link}\u200b\r\n",
    "the whole command": lambda link: f"$ pinky enrol '{link}'",
    "all that was printed": lambda link: f"{link}\n\nIt works once, for 15 minutes: open it",
    "in a message": lambda link: f"See https://example.org/#top and then “{link}”. Bye",
    "ending a sentence": lambda link: f"Here: {link}.",
    "in mail's brackets": lambda link: f"<{link}>",
    "as markdown": lambda link: f"[{link}]({link})",
    "as JSON": lambda link: f'{{"link": "{link}", "seconds_left": 900}}',
    "as HTML": html.escape,
    "escaped by a shell": lambda link: "".join(f"\\{c}" if c in "#&=" else c for c in link),
    "behind a redirect": lambda link: f"https://mail.example/?url={quote(link, safe='')}&data=1",
    "wrapped": lambda link: "\n".join(textwrap.wrap(link, 60)),
    "wrapped and quoted": lambda link: "> " + "\n> ".join(textwrap.wrap(link, 60)),
}


@pytest.mark.parametrize("paste", PASTES.values(), ids=PASTES)
def test_a_link_is_found_however_it_was_pasted(paste):
    for link in (LINK, evolve(LINK, host="fd00::1"), evolve(LINK, web_url="http://[::1]:1/")):
        assert find_link(paste(str(link))) == link


@pytest.mark.parametrize(
    ("pasted", "cause"),
    [
        (" \n", "Paste the link"),
        ("https://nas.example:7466/", "not a Pinky link"),
        (TEXT[:-1], "cut off"),
        (TEXT.partition("&")[0], "cut off"),
        (TEXT.replace("7465", "99999"), "damaged"),
        (f"{TEXT} {evolve(LINK, code='ab' * 16)}", "more than one"),
    ],
)
def test_what_is_no_link_is_refused_with_the_cause(pasted, cause):
    with pytest.raises(PinkyError, match=cause):
        find_link(pasted)
