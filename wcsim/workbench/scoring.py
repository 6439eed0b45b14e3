"""Keeps the scorecard, and after it the pinned versions, up to date with the state."""

from collections.abc import Callable
from functools import partial
from threading import Event

from wcsim.api.live import compare_live
from wcsim.api.loaded import Scenario
from wcsim.api.options import PlayOptions
from wcsim.errors import Cancelled, Problem
from wcsim.studies.comparing.narrowing import Look
from wcsim.workbench.calls import Lane, call, explained
from wcsim.workbench.state import Activity, Score, Store


class Scorer:
    def __init__(self, store: Store, options: PlayOptions) -> None:
        self.lane = Lane("scorecard")
        self._store, self._options = store, options
        self._asked: object = None

    def refresh(self) -> None:
        """Cancels the run that is under way, unless it is still about the right scenarios."""
        with self._store.lock:
            state = self._store.state
            asked = state.baseline.scenario, state.scenario, state.versions
            if asked != self._asked:
                self._asked = asked
                self._store.update(activity=Activity())
                self.lane.submit(self._score_all)

    def _score_all(self, cancel: Event) -> None:
        store = self._store
        with store.unless(cancel) as state:
            baseline, pinned = state.baseline.scenario, {x.folder.name: x for x in state.versions}
            kept = {name: x for name, x in state.version_scores.items() if name in pinned}
            store.update(version_scores=kept)

        def show_version(name: str, score: Score) -> None:
            store.update(version_scores={**store.state.version_scores, name: score})

        self._score(baseline, state.scenario, state.score, cancel, lambda x: store.update(score=x))
        for name, version in pinned.items():
            if scenario := version.content.value:
                self._score(baseline, scenario, kept.get(name), cancel, partial(show_version, name))
        with store.unless(cancel):
            store.update(activity=None, is_compiling=False)

    def _score(
        self,
        baseline: Scenario,
        scenario: Scenario,
        shown: Score | None,
        cancel: Event,
        show: Callable[[Score], None],
    ) -> None:
        shown = shown if shown and shown.is_of(baseline, scenario) else None
        if shown and shown.is_settled:
            return
        store, games = self._store, shown.look.games if shown and shown.look else 0
        warnings = list[Problem]()

        def on_look(look: Look) -> None:
            with store.unless(cancel):
                if look.games > games:
                    show(Score(baseline, scenario, look, warnings=tuple(dict.fromkeys(warnings))))

        options = self._options | {"cancel": cancel}
        progress = store.progress(cancel, lambda activity: store.update(activity=activity))
        compare = partial(compare_live, baseline, scenario, options, on_look, experts=False)
        try:
            call(compare, warnings.append, progress)
        except Cancelled:
            raise
        except Exception as error:
            with store.unless(cancel):
                show(Score(baseline, scenario, None, explained(error)))
