from contextlib import contextmanager

import pytest

from tests.runner.program import BOTS
from wcsim.api.options import FEEDBACK, Feedback


@pytest.fixture
def here(tmp_path, monkeypatch):
    """An empty working folder, but for a file of bots."""
    (tmp_path / "mine.py").write_text(BOTS)
    monkeypatch.chdir(tmp_path)
    return tmp_path


@pytest.fixture
def watching():
    """Inside `with watching(look)`, `look` gets the games played so far, after each chunk."""

    @contextmanager
    def watch(look):
        token = FEEDBACK.set(Feedback(progress=lambda done, total, stage: look(done)))
        try:
            yield
        finally:
            FEEDBACK.reset(token)

    return watch


@pytest.fixture
def small_chunks(monkeypatch):
    """100 games each, however fast this computer is."""
    monkeypatch.setattr("wcsim.runner.runner._first_chunk_size", lambda match: 100)
    monkeypatch.setattr("wcsim.runner.runner._next_chunk_size", lambda chunk: 100)
