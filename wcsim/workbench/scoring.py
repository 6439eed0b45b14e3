"""Keeps the scorecard, and after it the pinned versions, up to date with the state.

The experts must practise each version first. They have a lane of their own, so that an edit
never waits for them.
"""

from collections.abc import Callable
from functools import partial
from threading import Event

from wcsim.api.live import compare_live
from wcsim.api.loaded import Scenario
from wcsim.api.options import PlayOptions
from wcsim.errors import Cancelled, Problem
from wcsim.studies.comparing.narrowing import Look
from wcsim.studies.core.playing import BY_EXPERTS, asked_for
from wcsim.workbench.calls import Lane, call, explained
from wcsim.workbench.state import Activity, Compared, Stage, Store

# One edit often follows another, and would throw the practice away.
_QUIET_SECONDS = 2.0


def _extent(look: Look | None) -> tuple[int, int]:
    return (look.games, len(look.others)) if look else (0, 0)


def _needs_experts(look: Look | None) -> bool:
    if look is None:
        return False
    return not look.is_complete or any(x in BY_EXPERTS for x in asked_for(look.judged.scenario))


class Scorer:
    def __init__(self, store: Store, options: PlayOptions) -> None:
        self.lane, self.experts_lane = Lane("scorecard"), Lane("experts")
        self._store, self._options = store, options
        self._asked: object = None

    def refresh(self) -> None:
        """Cancels the runs that are under way, unless they are still about the right scenarios."""
        with self._store.lock:
            state = self._store.state
            asked = state.baseline.scenario, state.scenario, state.versions
            if asked != self._asked:
                self._asked = asked
                self.experts_lane.cancel()
                self._store.update(activity=Activity(), checking=None)
                self.lane.submit(self._quickly)

    def _quickly(self, cancel: Event) -> None:
        store = self._store
        self._score_all(Stage.QUICK, cancel, lambda activity: store.update(activity=activity))
        with store.unless(cancel):
            store.update(activity=None, is_compiling=False)
            self.experts_lane.submit(self._with_experts)

    def _with_experts(self, cancel: Event) -> None:
        store = self._store
        cancel.wait(_QUIET_SECONDS)
        self._score_all(Stage.EXPERTS, cancel, lambda activity: store.update(checking=activity))
        with store.unless(cancel):
            store.update(checking=None, is_compiling=False)

    def _score_all(self, stage: Stage, cancel: Event, tell: Callable[[Activity], None]) -> None:
        store = self._store
        with store.unless(cancel) as state:
            baseline, pinned = state.baseline.scenario, {x.folder.name: x for x in state.versions}
            kept = {name: x for name, x in state.version_scores.items() if name in pinned}
            store.update(version_scores=kept)

        def show_version(name: str, score: Compared) -> None:
            store.update(version_scores={**store.state.version_scores, name: score})

        def score(
            scenario: Scenario, shown: Compared | None, show: Callable[[Compared], None]
        ) -> None:
            is_known = shown and shown.is_of(baseline, scenario)
            start = shown if shown and is_known else Compared(baseline, scenario)
            if start.done < stage:
                self._play(start, stage, cancel, show, tell)

        score(state.scenario, state.score, lambda found: store.update(score=found))
        for name, version in pinned.items():
            if scenario := version.content.value:
                score(scenario, kept.get(name), partial(show_version, name))

    def _play(
        self,
        score: Compared,
        stage: Stage,
        cancel: Event,
        show: Callable[[Compared], None],
        tell: Callable[[Activity], None],
    ) -> None:
        store, warnings = self._store, list[Problem]()

        def on_look(look: Look) -> None:
            nonlocal score
            with store.unless(cancel):
                if _extent(look) >= _extent(score.look):
                    score = score._replace(look=look, warnings=tuple(dict.fromkeys(warnings)))
                    show(score)

        options, experts = self._options | {"cancel": cancel}, stage == Stage.EXPERTS
        pair = score.baseline, score.scenario
        compare = partial(compare_live, *pair, options, on_look, experts=experts)
        try:
            call(compare, warnings.append, store.progress(cancel, tell))
            score = score._replace(done=stage if _needs_experts(score.look) else Stage.EXPERTS)
        except Cancelled:
            raise
        except Exception as error:
            score = score._replace(error=explained(error), done=Stage.EXPERTS)
        with store.unless(cancel):
            show(score)
