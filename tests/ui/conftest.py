import re
from html import unescape
from urllib.parse import parse_qs

import pytest
from streamlit.testing.v1 import AppTest
from streamlit.util import calc_hash

from embedlab.storage.store import Store
from embedlab.tasks.runner import result_of
from embedlab.tasks.task import missing
from embedlab.ui.fill import RecordingQueue
from embedlab.ui.server import launch


class Tab:
    """The whole app with no server, browser or worker. What it asks for is computed here."""

    def __init__(self, page, query):
        self.app = AppTest.from_file(launch.SHELL, default_timeout=300)
        self.app.session_state["_visitor"] = "ann"
        self.app.query_params.update(parse_qs(query, keep_blank_values=True))
        self.app._page_hash = calc_hash(page)  # `switch_page` would need a first run on another.
        self.store = Store()
        self.computed = []
        self._unfolded = []
        self.run()

    def run(self, wait=True):
        """Run until the page has all its results, except for UMAP's, which take long."""
        while True:
            for title in self._unfolded:
                self.app.session_state[title] = True
            queue = RecordingQueue(self.store)
            with launch.using_queue(queue):
                self.app.run()
            assert not self.app.exception, self.app.exception[0].stack_trace
            asked = [task for task in queue.asked if task.pool != "map"]
            new = missing(asked, lambda task: task.key in self.store)
            if not (new and wait):
                return self
            for task in new:
                result_of(task, self.store)
            self.computed += new

    def unfold(self, title):
        """AppTest does not keep a box open, so each run opens it again."""
        self._unfolded.append(title)
        return self.run()

    def control(self, label):
        kinds = ("selectbox", "multiselect", "text_input", "text_area", "radio", "button")
        [found] = (w for kind in kinds for w in self.app.get(kind) if w.label == label)
        return found

    def set(self, label, value):
        self.control(label).set_value(value)
        return self.run()

    @property
    def text(self):
        bodies = (element.proto.body for element in self.app.get("html"))
        return unescape(
            " ".join(body for body in bodies if not re.search("<(style|script)>", body))
        )

    @property
    def link(self):
        return dict(self.app.query_params)


@pytest.fixture
def open_tab():
    return Tab
