"""What a designer means by her steps, in the plainest terms. It shares no code with the workbench.

A value's key is a pair of a thing and its part. Things keep it, whatever they are called.
"""

from copy import deepcopy
from dataclasses import dataclass, field

REGION_OF = {"city0": "north", "city1": "north", "city2": "south", "city3": "south"}
FEES = ("fee_0", "fee_1", "fee_2")
SLIDERS = [(group, what) for group in ("all", "north", "south") for what in ("fees", "price")]


def sliders_over(key):
    thing, part = key
    what = "fees" if part in FEES else part
    return [x for x in (("all", what), (REGION_OF.get(thing), what)) if x in SLIDERS] * (
        thing in REGION_OF
    )


@dataclass
class Page:
    typed: dict = field(default_factory=dict)
    percents: dict = field(default_factory=dict)
    asked: dict = field(default_factory=dict)  # who asks, their value, and the one before both
    refused: dict = field(default_factory=dict)
    version: str = ""

    def is_scaled(self, key):
        return any(each in self.percents for each in sliders_over(key))

    def scaled(self, file, key):
        number = file.get(key)
        for each in sliders_over(key):
            if each in self.percents:
                number = (number * self.percents[each] + 500) // 1000 * 10
        return number

    def shown(self, file):
        values = {key: self.scaled(file, key) for key in file} | self.typed
        there = {thing for (thing, part), value in values.items() if part == "there" and value}
        return {key: x for key, x in values.items() if x is not None and key[0] in there}

    def put(self, file, key, value):
        self.asked.pop(key, None)
        self.refused.pop(key, None)
        self.typed[key] = value
        if value == self.scaled(file, key):
            del self.typed[key]
        self.tidy(file)

    def tidy(self, file):
        for key, value in list(self.typed.items()):
            if value == file.get(key) and not self.is_scaled(key):
                del self.typed[key]

    def drop_copied_sliders(self, file):
        for slider in list(self.percents):
            rest = deepcopy(self)
            del rest.percents[slider]
            rest.tidy(file)
            if len(rest.typed) < len(self.typed) and rest.shown(file) == self.shown(file):
                self.typed, self.percents = rest.typed, rest.percents

    def follow(self, old, new):
        typed = set(self.typed)
        for key in (key for key in {**old, **new} if old.get(key) != new.get(key)):
            value, there = new.get(key), (key[0], "there")
            self.refused.pop(key, None)
            if there not in new:
                continue
            if self.typed.get(there, True) is None:
                self.asked[there] = "file", True, True
            elif key not in self.typed:
                if self.is_scaled(key) and value == self.scaled(old, key):
                    self.put(new, key, value)  # copied from the page
            elif self.typed[key] in (value, old.get(key)):
                self.put(new, key, value)
            else:
                asker, _, before = self.asked.get(key, ("", None, None))
                self.asked[key] = "file", value, before if asker == "file" else old.get(key)
                if asker == "file" and value == before:
                    del self.asked[key]
        self.tidy(new)
        self.drop_copied_sliders(new)
        for key in typed - set(self.typed):
            self.asked.pop(key, None)
            self.refused.pop(key, None)

    def questions(self, file):
        shown = self.shown(file)
        return {
            key: theirs
            for key, (_, theirs, _) in self.asked.items()
            if theirs != shown.get(key) and (key[1] == "there" or (key[0], "there") in shown)
        }

    def set_aside(self, file):
        return {thing for thing, _ in self.typed if (thing, "there") not in file | self.typed}


class Meant:
    def __init__(self, file):
        self.file, self.pages, self.now = file, [Page()], 0
        self.baseline, self.versions, self.proposal = dict(file), {}, None

    @property
    def page(self):
        return self.pages[self.now]

    @property
    def shown(self):
        return self.page.shown(self.file)

    def step(self, change):
        page = deepcopy(self.page)
        if (page := change(page) or page) != self.page:
            self.pages[self.now + 1 :] = [page]
            self.now += 1

    def type(self, key, value):
        def change(page):
            if value != self.shown.get(key):
                page.put(self.file, key, value)
            page.asked.pop(key, None)
            page.refused.pop(key, None)

        self.step(change)

    def slide(self, slider, percent):
        def change(page):
            page.percents[slider] = percent
            if percent == 100:
                del page.percents[slider]
            page.tidy(self.file)

        self.step(change)

    def release(self, key):
        def change(page):
            for each in page.typed, page.asked, page.refused:
                each.pop(key, None)

        self.step(change)

    def decide(self, key, mine):
        def change(page):
            _, theirs, _ = page.asked.pop(key)
            if not mine:
                page.put(self.file, key, theirs)

        self.step(change)

    def save(self, file):
        for page in self.pages:
            page.follow(self.file, file)
        self.file = file

    def move(self, steps):
        self.now = min(max(self.now + steps, 0), len(self.pages) - 1)

    def pin(self, name):
        self.versions[name], self.page.version = (self.shown, dict(self.page.percents)), name

    def open(self, name):
        values, percents = self.versions[name]
        page = Page(percents=dict(percents), version=name)
        for key in {**self.file, **values}:
            if key[1] == "there" or (key[0], "there") in values:
                page.put(self.file, key, values.get(key))
        page.drop_copied_sliders(self.file)
        self.step(lambda _: page)

    def take_over(self):
        def change(page):
            for key, (before, proposed) in self.proposal.items():
                mine = self.shown[key]
                if mine == before or (mine == proposed and key not in page.typed):
                    page.put(self.file, key, proposed)
                elif mine != proposed:
                    page.asked[key] = "study", proposed, before

        self.step(change)
