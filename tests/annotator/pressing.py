"""Pressing a question's button, or a message's Undo, with the test client."""

import re
from html import unescape


def agree(client, asked, **typed):
    return client.post(asked.context["url"], asked.context["fields"] | typed, follow=True)


def undo(client, page):
    url, form = re.findall(r'action="([^"]*)" class="row undo">(.*?)</form>', page.text, re.S)[-1]
    fields = {
        name: unescape(value) for name, value in re.findall(r'name="(\S+)" value="([^"]*)', form)
    }
    return client.post(url, fields, follow=True)
