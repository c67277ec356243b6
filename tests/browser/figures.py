"""Reading, clicking and saving a page's figures."""

from typing import NamedTuple


class Saved(NamedTuple):
    name: str
    content: bytes


def plotted(page, figure):
    """Bring a figure into view, and return its last trace."""
    page.locator(f"#{figure}").scroll_into_view_if_needed()
    page.wait_for_selector(f"#{figure} svg")
    return page.evaluate(f"document.getElementById('{figure}').data.at(-1)")


def downloaded(page, control):
    with page.expect_download() as download:
        control.click()
    return Saved(download.value.suggested_filename, download.value.path().read_bytes())


def saved(page, figure, kind):
    return downloaded(page, page.locator(f"figure:has(#{figure})").get_by_role("button", name=kind))


def point_at(page, figure, line, index):
    """Move the mouse to a point of a line, and return where that is."""
    plotted(page, figure)
    lines = page.locator(f"#{figure} .trace:has(.point)")
    box = lines.nth(line).locator(".point").nth(index).bounding_box()
    place = box["x"] + box["width"] / 2, box["y"] + box["height"] / 2
    page.mouse.move(*place)
    page.wait_for_selector(f"#{figure} .hovertext")
    return place


def zoom_in(page, figure):
    plotted(page, figure)
    box = page.locator(f"#{figure} .nsewdrag").bounding_box()
    page.mouse.move(box["x"] + box["width"] / 10, box["y"] + 2)
    page.mouse.down()
    page.mouse.move(box["x"] + box["width"] / 2, box["y"] + 4, steps=5)
    page.mouse.up()
