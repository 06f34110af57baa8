"""Making a frame in one go, with parts of Textual that it does not document.

Left alone, Textual lays out, tells each widget its size and paints in separate turns of its loop,
so a key that moves a pane's edge would show a frame of the old text first.
"""

from collections.abc import Iterable

from textual.geometry import Size
from textual.screen import Screen
from textual.scrollbar import ScrollBar
from textual.widget import Widget


def lay_out(screen: Screen[None], widgets: Iterable[Widget], size: Size) -> bool:
    """Do now any layout that these widgets have asked for. False if none was needed."""
    asking = [widget for widget in widgets if widget._layout_required]
    for widget in asking:
        widget._layout_required = False
        for container in widget.ancestors_with_self:
            if isinstance(container, Widget):
                container._clear_arrangement_cache()
                container._layout_updates += 1
    if not asking and size == screen.outer_size:
        return False
    screen._refresh_layout(size)
    return True


def paint(screen: Screen[None], widgets: Iterable[Widget]) -> None:
    """Send what has changed in these widgets to the terminal now."""
    changed = {widget for widget in widgets if widget._repaint_required}
    for widget in changed:
        widget._repaint_required = False
    screen._compositor.update_widgets(changed & screen._compositor.visible_widgets.keys())
    screen._compositor_refresh()


def set_scroll(widget: Widget, virtual_size: Size, top: int) -> None:
    """Move a scrollbar. Setting `virtual_size` would lay out the screen for each new action."""
    if (virtual_size, top) == (widget.virtual_size, widget.scroll_y):
        return
    was_parked = _thumb_is_parked(widget)
    widget.set_reactive(Widget.virtual_size, virtual_size)
    widget.set_reactive(Widget.scroll_y, float(top))
    if was_parked and _thumb_is_parked(widget):  # It would look the same, and is slow to draw.
        widget.vertical_scrollbar.set_reactive(ScrollBar.window_virtual_size, virtual_size.height)
        widget.vertical_scrollbar.set_reactive(ScrollBar.position, float(top))
        return
    widget._scroll_update(virtual_size)
    if widget.show_vertical_scrollbar:
        widget.vertical_scrollbar.position = top


def _thumb_is_parked(widget: Widget) -> bool:
    """Whether a scrollbar's thumb is as small as it gets and at the end, as a long Log's is."""
    if not widget.show_vertical_scrollbar:
        return False
    total, height = widget.virtual_size.height, widget.vertical_scrollbar.window_size
    at_end = widget.scroll_y + height == total
    return at_end and total >= height * height and height == widget.size.height
