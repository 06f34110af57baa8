import pytest
from screen import Screen, bugs, dispatcher_for


@pytest.fixture
def app(home):
    """Opens the app on a campaign of these commands. The app survives bugs, so look for them."""
    opened = []

    def open_app(*lines, size=(80, 24)):
        path = home / "campaigns" / f"Game{len(opened) or ''}.jsonl"
        opened.append(Screen(dispatcher_for(path, *lines), size))
        return opened[-1]

    yield open_app
    for screen in opened:
        screen.dispatcher.close()
    assert not bugs()
