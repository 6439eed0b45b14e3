"""The slow studies behind the page's buttons. Each is one call of the public API."""

from collections.abc import Callable
from dataclasses import dataclass
from functools import partial
from pathlib import Path
from threading import Event
from typing import Any

import wcsim
from wcsim.api.options import PlayOptions
from wcsim.errors import Cancelled, InputError, Problem, WcsimError
from wcsim.message import Message
from wcsim.result import Result
from wcsim.studies.comparing import comparison
from wcsim.studies.design import ideas as ranking
from wcsim.studies.design import job
from wcsim.studies.evidence import box, gathering
from wcsim.studies.explaining import plan
from wcsim.studies.worth import prices
from wcsim.workbench.calls import Lane, call, explained
from wcsim.workbench.draft.storage import Stored
from wcsim.workbench.finding import Basis, Finding, finding_of
from wcsim.workbench.folder import Folder
from wcsim.workbench.state import Activity, State, Store


@dataclass(frozen=True)
class Wish:
    """What the page may choose. Bots, games and paths are not among it."""

    lang: str = "en"
    max_rules: int = job.MOST_RULES
    max_cards: int = job.MOST_CARDS
    only_changed: bool = False
    pick: str = "typical"


@dataclass(frozen=True)
class _Order:
    state: State
    wish: Wish
    folder: Folder
    options: PlayOptions
    log: Path | None

    def playing(self, usual: int) -> PlayOptions:
        """The workbench's games scale those of every study."""
        if (games := self.options.get("games")) is None:
            return self.options
        return self.options | {"games": max(usual * games // comparison.DEFAULT_GAMES, 1)}

    @property
    def filled_log(self) -> Path | None:
        """A log that has no games yet is left out."""
        games = self.state.playtests
        return self.log if games and games.value else None

    @property
    def baseline(self) -> wcsim.Scenario | None:
        baseline = self.state.baseline.scenario
        return None if baseline.fingerprint == self.state.scenario.fingerprint else baseline


def table_of(options: PlayOptions) -> str:
    return f"{options.get('players')} {options.get('bots')}"


def _basis(study: str, order: _Order) -> Basis:
    now = order.state.basis
    return Basis(
        game=now.game,
        targets=now.targets * (study in ("ideas", "design", "report")),
        baseline=now.baseline * (study == "report" or order.wish.only_changed),
        table=now.table,
    )


def _prices(order: _Order) -> Result:
    return wcsim.prices(order.state.named, **order.playing(prices.DEFAULT_GAMES))


def _explain(order: _Order) -> Result:
    return wcsim.explain(order.state.named, **order.playing(plan.DEFAULT_GAMES))


def _ideas(order: _Order) -> Result:
    return wcsim.ideas(order.state.named, **order.playing(ranking.DEFAULT_GAMES))


def _design(order: _Order) -> Result:
    return wcsim.design(
        order.state.named,
        out=order.folder.unused("edition"),
        max_rules=order.wish.max_rules,
        max_cards=order.wish.max_cards,
        **order.playing(job.DEFAULT_GAMES),
    )


def _report(order: _Order) -> Result:
    return wcsim.write_report(
        order.state.named,
        baseline=order.baseline,
        playtests=order.filled_log,
        out=order.folder.unused("report"),
        lang=order.wish.lang,
        **order.playing(gathering.DEFAULT_GAMES),
    )


def _cards(order: _Order) -> Result:
    return wcsim.cards(
        order.state.named,
        baseline=order.state.baseline.scenario if order.wish.only_changed else None,
        out=order.folder.unused("cards"),
        lang=order.wish.lang,
        **order.playing(box.DEFAULT_GAMES),
    )


def _replay(order: _Order) -> Result:
    return wcsim.replay(
        order.state.named,
        pick=order.wish.pick,
        html=order.folder.inside("game.html"),
        lang=order.wish.lang,
        force=True,
        **order.options | {"games": None},
    )


STUDIES: dict[str, Callable[[_Order], Result]] = {
    "explain": _explain,
    "prices": _prices,
    "ideas": _ideas,
    "design": _design,
    "report": _report,
    "cards": _cards,
    "replay": _replay,
}


class Studies:
    """Each kind runs once at a time. A study's last finding stays until it has a new one."""

    def __init__(
        self, store: Store, folder: Folder, options: PlayOptions, log: Path | None
    ) -> None:
        self._log = log
        self.lanes = {name: Lane(name) for name in STUDIES}
        self._store, self._folder, self._options = store, folder, options
        for name in STUDIES:
            try:
                self._show(name, finding=self._stored(name).read())
            except InputError as error:
                self._show(name, remark=_of_file(error))

    def _stored(self, name: str) -> Stored[Finding]:
        return Stored(self._folder.home / "studies" / f"{name}.json", Finding)

    def _keep(self, name: str, finding: Finding) -> str:
        """Why it could not be written, or ""."""
        stored = self._stored(name)
        try:
            self._folder.inside("studies", stored.path.name)
            stored.write(finding)
        except WcsimError:
            return Message("workbench.stored.result_unwritten", file=stored.path)
        return ""

    def start(self, name: str, wish: Wish) -> None:
        with self._store.lock:
            self._show(name, activity=Activity(), remark="")
            self.lanes[name].submit(partial(self._run, name, self._store.state, wish))

    def cancel(self, name: str) -> None:
        with self._store.lock:
            if self._store.state.study(name).activity is not None:
                self.lanes[name].cancel()
                self._show(name, activity=None, remark=Message("workbench.study.cancelled"))

    def _show(self, name: str, **changes: Any) -> None:
        state = self._store.state
        self._store.update(studies={**state.studies, name: state.study(name)._replace(**changes)})

    def _show_so_far(self, name: str, finding: Finding) -> None:
        """Unless the study has been started again."""
        with self._store.lock:
            if self._store.state.study(name).activity is None:
                self._show(name, finding=finding, remark=self._keep(name, finding))

    def _run(self, name: str, state: State, wish: Wish, cancel: Event) -> None:
        store, warnings = self._store, list[Problem]()
        order = _Order(state, wish, self._folder, self._options | {"cancel": cancel}, self._log)
        progress = store.progress(cancel, lambda activity: self._show(name, activity=activity))
        basis, home = _basis(name, order), self._folder.home
        found = partial(
            finding_of, name, work=state.work, basis=basis, warnings=warnings, home=home
        )
        outcome: dict[str, Any]
        try:
            result = call(partial(STUDIES[name], order), warnings.append, progress)
            outcome = {"finding": found(result)}
        except Cancelled as error:
            if error.result is not None:
                self._show_so_far(name, found(error.result))
            return
        except Exception as error:
            outcome = {"remark": explained(error)}
        finally:
            store.update(is_compiling=False)
        with store.unless(cancel):
            if "finding" in outcome:
                outcome["remark"] = self._keep(name, outcome["finding"])
            self._show(name, activity=None, **outcome)


def _of_file(error: InputError) -> str:
    (problem,) = error.problems
    return Message("cause.of", name=problem.place, cause=problem.cause)
