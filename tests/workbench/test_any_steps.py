"""Any mix of steps leaves what the designer meant: in the games, on the page, and on disk.

For a longer hunt, set WCSIM_WALKS to a larger number.
"""

import os
import random
import re
from collections import Counter
from itertools import count

import pytest

import wcsim
from tests.workbench.desk import act, finding_of, follow, proposing, tags, text_of
from tests.workbench.meant import FEES, REGION_OF, SLIDERS, Meant, Page
from wcsim.api.loaded import model_of
from wcsim.workbench.bench import Bench
from wcsim.workbench.views import page as pages
from wcsim.workbench.words import page_language

CASH, BONUS, CASH_OF_3 = (("game", x) for x in ("start.cash", "bonus.cash", "players.3.start.cash"))
# Few, so that both sides often change the same value, and to the same number.
NUMBERS = [CASH, BONUS, CASH_OF_3]
NUMBERS += [(city, part) for city in ("city0", "city1", "city2") for part in ("price", "fee_1")]
AMOUNTS = 400, 600, 800, 1200


def first_file():
    file = {("game", "there"): True, CASH: 1600, BONUS: 200, CASH_OF_3: 2000}
    for region in "north", "south":
        file |= {(region, "there"): True, (region, "name"): region.title()}
    for number, city in enumerate(REGION_OF):
        file |= {(city, "there"): True, (city, "name"): f"Town {'ABCD'[number]}"}
        file |= {(city, part): 400 + 40 * number for part in ("price", *FEES)}
    return file | news_card(1) | news_card(2) | {("rule3", "there"): True}


def news_card(number):
    parts = {"there": True, "name": f"Story {number}", "count": 1}
    return {(f"news{number}", part): value for part, value in parts.items()}


def there(values, kind):
    return [thing for thing, part in values if part == "there" and thing.startswith(kind)]


def rule_cells(values, thing):
    """Its number is its round and its sum. Each names a city, whatever that is called by now."""
    number = int(thing[4:])
    return f'lands on "{values[f"city{number % 4}", "name"]}"', f"round >= {number}", f"+{number}b"


def write(folder, file):
    board = ["position,kind,name,region,price,border,fee_0,fee_1,fee_2", "0,fiscal_year,Start"]
    for position, (city, region) in enumerate(REGION_OF.items(), 1):
        name, price, *fees = (file[city, part] for part in ("name", "price", *FEES))
        cells = position, "city", name, file[region, "name"], price, 3, *fees
        board.append(",".join(map(str, cells)))
    board += ["5,ocean,Sea,,210", "6,hq,HQ", *(f"{n},news,News" for n in range(7, 12))]
    news = [f"{file[x, 'name']},+{x[4:]}b,{file[x, 'count']}" for x in there(file, "news")]
    rules = [
        ",".join('"' + cell.replace('"', '""') + '"' for cell in rule_cells(file, each))
        for each in there(file, "rule")
    ]
    texts = {
        "board.csv": board,
        "news.csv": ["title,effect,count", *news],
        "house_rules.csv": ["when,if,effect", *rules],
        "scenario.toml": [
            'house_rules = "house_rules.csv"',
            *(f"{key[1]} = {file[key]}" for key in (CASH, BONUS, CASH_OF_3)),
        ],
    }
    for name, lines in texts.items():
        (folder / "new").write_text("\n".join(lines) + "\n")
        (folder / "new").replace(folder / name)


def values_in(scenario):
    """A scenario in the terms of `Meant`. Cities never move, and a sum names its card or rule."""
    played = model_of(scenario)
    values = {("game", "there"): True, CASH: played.start.cash, BONUS: played.bonus.cash}
    values[CASH_OF_3] = played.for_players(3).start.cash
    for (city, region), card in zip(REGION_OF.items(), played.board[1:], strict=False):
        parts = {"there": True, "name": card.name, "price": card.price}
        parts |= zip(FEES, card.fees, strict=True)
        values |= {(city, part): value for part, value in parts.items()}
        values |= {(region, "there"): True, (region, "name"): card.region}
    for card in played.news:
        parts = {"there": True, "name": card.title, "count": card.count}
        values |= {(f"news{card.steps[0].amount}", x): value for x, value in parts.items()}
    for each in played.house_rules:
        number = each.steps[0].amount
        assert each.place.name == played.board[1 + number % 4].name
        assert (f"rule{number}", "there") not in values
        values[f"rule{number}", "there"] = True
    return values


class Designer:
    """She finds each cell by its label and each button by its row, as on the page."""

    def __init__(self, folder, patch, seed):
        self.folder, self.patch, self.numbers = folder, patch, count(4)
        self.meant, self.played, self.pick = Meant(first_file()), None, random.Random(seed).choice
        patch.setattr("wcsim.workbench.scoring.compare_live", self.play)
        patch.setattr("wcsim.workbench.scoring.Scorer._with_experts", lambda *_: None)
        write(folder, self.meant.file)
        self.start()

    def play(self, baseline, scenario, *_, **__):
        self.played = self.played or (baseline, scenario)

    def start(self):
        self.bench, self.html = Bench(self.folder, {}), {}
        self.bench.begin()
        self.page = pages.Page(self.bench, page_language("en"), "token")

    def cell(self, key):
        thing, part = key
        if key in SLIDERS:
            name = "All cities" if thing == "all" else self.meant.shown[thing, "name"]
            label = f"{name}, {'Fees' if part == 'fees' else 'Prices'}"
        elif thing == "game":
            return next(x for x in self.cells if x["data-key"] == part)
        else:
            word = f"fee with {part[-1]} Corpz" if part in FEES else part
            label = f"{self.meant.shown[thing, 'name']}, {word}"
        return next(x for x in self.cells if x.get("aria-label") == label)

    def editable(self):
        return NUMBERS + [(card, "count") for card in there(self.meant.shown, "news")]

    def number_for(self, key):
        return self.pick([0, 1, 2] if key[1] == "count" else AMOUNTS)

    def steps(self):
        """Those that she can take now, the usual ones several times."""
        meant = self.meant
        return [
            *[self.type_a_number] * 6,
            *[self.save_the_workbook] * 7,
            *[self.go_back_or_forth] * 3,
            *[self.slide] * 2,
            *[self.mistype, self.run_a_study, self.start],
            *[self.add_a_rule] * (len(self.rules) < 5),
            *[self.remove_a_rule_twice] * bool(self.rules),
            *[self.give_back_to_the_slider] * bool(self.held),
            *[self.answer] * 2 * bool(self.asked),
            *[self.pin] * (len(meant.versions) < 2),
            *[self.use_a_version] * 2 * bool(meant.versions),
            *[self.take_the_proposal_over] * 2 * bool(meant.proposal),
        ]

    def type_a_number(self):
        value = self.number_for(key := self.pick(self.editable() + self.editable()[len(NUMBERS) :]))
        assert act(self.bench, "edit", self.cell(key)["data-at"], value)
        self.meant.type(key, value)

    def mistype(self):
        key = self.pick(NUMBERS)
        assert not act(self.bench, "edit", self.cell(key)["data-at"], "1.60")
        self.meant.step(lambda page: page.refused.update({key: "1.60"}))

    def slide(self):
        slider, percent = self.pick(SLIDERS), self.pick([100, 100, 150, 200])
        assert act(self.bench, "edit", self.cell(slider)["data-at"], f"{percent}%")
        self.meant.slide(slider, percent)

    def give_back_to_the_slider(self):
        key = self.pick(self.held)
        assert act(self.bench, "release", self.cell(key)["data-at"])
        self.meant.release(key)

    def add_a_rule(self):
        thing = f"rule{next(self.numbers)}"
        when, condition, effect = rule_cells(self.meant.shown, thing)
        assert act(self.bench, "rule", value=effect, when=when, condition=condition)
        self.meant.type((thing, "there"), True)

    def remove_a_rule_twice(self):
        thing = self.pick(sorted(self.rules))
        assert all(act(self.bench, "remove_rule", self.rules[thing]) for _ in range(2))
        self.meant.type((thing, "there"), None)

    def save_the_workbook(self):
        file, shown, number = dict(self.meant.file), self.meant.shown, next(self.numbers)
        numbers = [key for key in self.editable() if key in file]
        edited = [key for key in numbers if shown[key] != file[key]] or numbers
        match self.pick(
            ["number", "edited", "edited", "copy", "rename", "rename", "insert", "delete"]
            + ["delete"] * any(key[1] == "count" for key in self.meant.page.typed) * 3
        ):
            case "number" | "edited" as which:
                key = self.pick(numbers if which == "number" else edited)
                file[key] = self.number_for(key)
            case "copy":
                file[key] = shown[key := self.pick(edited)]
            case "rename":
                names = [key for key in file if key[1] == "name"]
                names += [(thing, "name") for thing, _ in edited if (thing, "name") in file] * 2
                file[self.pick(names)] = f"Renamed {number}"
            case "insert":
                file = self.pick([news_card(number), {(f"rule{number}", "there"): True}]) | file
            case "delete" if things := there(file, "news")[:-1] + there(file, "rule"):
                gone = self.pick([key[0] for key in edited if key[0] in things] or things)
                file = {key: value for key, value in file.items() if key[0] != gone}
        # A baseline lasts from the first step on.
        is_closed = self.pick([False] * 4 + [self.bench.keeper.path.exists()])
        write(self.folder, file)
        self.start() if is_closed else follow(self.bench)
        self.meant.save(file)

    def answer(self):
        key, mine = self.pick(sorted(self.asked)), self.pick([True, False])
        assert act(self.bench, "mine" if mine else "theirs", self.asked[key])
        self.meant.decide(key, mine)

    def go_back_or_forth(self):
        action = self.pick(["undo"] * 6 + ["redo"] * 3 + ["reset"])
        for _ in range(self.pick([1, 1, 3])):
            assert act(self.bench, action)
            if action == "reset":
                self.meant.step(lambda _: Page())
            else:
                self.meant.move(1 if action == "redo" else -1)

    def pin(self):
        name = f"v{next(self.numbers)}"
        assert act(self.bench, "pin", value=name)
        self.meant.pin(name)
        assert values_in(wcsim.load(self.folder / "workbench/versions" / name)) == self.meant.shown

    def use_a_version(self):
        name = self.pick(list(self.meant.versions))
        action = self.pick(["open", "open", "baseline", "unpin"])
        assert act(self.bench, action, name)
        if action == "open":
            self.meant.open(name)
        elif action == "baseline":
            self.meant.baseline = self.meant.versions[name][0]
        else:
            del self.meant.versions[name]

    def run_a_study(self):
        new, shown = {self.pick(NUMBERS): self.pick(AMOUNTS) for _ in range(3)}, self.meant.shown
        proposal = {self.cell(key)["data-key"]: value for key, value in new.items()}
        self.patch.setitem(vars(wcsim), "design", proposing(proposal))
        finding_of(self.bench, "design")
        self.meant.proposal = {key: (shown[key], x) for key, x in new.items() if shown[key] != x}
        self.studied = shown

    def take_the_proposal_over(self):
        (button,) = tags(self.html["finding-design"], "button")
        assert act(self.bench, "design", button["data-target"], button["value"])
        self.meant.take_over()

    def check_the_games(self):
        """The first pair that the scorecard asks for is the baseline and the version at hand."""
        self.bench.scorer.lane.join(60)
        self.played = self.bench.scorer._asked = None
        self.bench.store.update(score=None)
        self.bench.scorer.refresh()
        self.bench.scorer.lane.join(60)
        assert list(map(values_in, self.played)) == [self.meant.baseline, self.meant.shown]

    def check_the_page(self):
        self.html |= dict(iter(self.page.next_part, None))
        page, shown, editor = self.meant.page, self.meant.shown, self.html["editor"]
        self.cells = [each for each in tags(editor, "input") if "data-key" in each]
        for key in (key for key in shown if key[1] not in ("there", "name")):
            cell = self.cell(key)
            assert cell["value"] == str(page.refused.get(key, shown[key]))
            assert ("aria-invalid" in cell) == (key in page.refused)
        for slider in SLIDERS:
            assert self.cell(slider)["value"] == f"{page.percents.get(slider, 100)}%"
        rows = re.findall(r'<li id="(rule:[^"]*)"><span>[^<]* (\d+)b', editor)
        self.rules = {f"rule{number}": known for known, number in rows}
        assert sorted(self.rules) == sorted(there(shown, "rule"))
        self.held = [key for key in page.typed if page.is_scaled(key)]
        marked = {x["data-target"] for x in tags(editor, "button") if x.get("class") == "release"}
        assert marked == {self.cell(key)["data-at"] for key in self.held}
        self.check_the_questions()
        if self.meant.proposal is not None and self.studied != shown:
            assert 'class="finding old"' in self.html["finding-design"]

    def check_the_questions(self):
        questions, html = self.meant.page.questions(self.meant.file), self.html["questions"]
        rows = dict(re.findall(r'(?s)<li id="ask:([^"]*)">(.*?)</li>', html))
        numbers = {key: x for key, x in questions.items() if type(x) is int}
        self.asked = {key: self.cell(key)["data-at"] for key in numbers}
        assert len(rows) == len(questions)
        for key, theirs in numbers.items():
            both = f"This page: {self.meant.shown[key]:,} .*: {theirs:,}$"
            assert re.search(both, text_of(rows[self.asked[key]]))
        assert html.count('<li id="aside:') == len(self.meant.page.set_aside(self.meant.file))


@pytest.mark.filterwarnings("ignore::UserWarning")
def test_any_steps_leave_what_she_meant(tmp_path_factory, monkeypatch):
    seen = Counter()
    for seed in range(int(os.environ.get("WCSIM_WALKS", "4"))):
        designer = Designer(tmp_path_factory.mktemp("desk"), monkeypatch, seed)
        designer.check_the_page()
        for _ in range(70):
            step = designer.pick(designer.steps())
            print(seed, step.__name__)
            step()
            designer.check_the_games()
            designer.check_the_page()
            meant = designer.meant
            seen.update([step.__name__, *(asker for asker, *_ in meant.page.asked.values())])
            seen["aside"] += bool(meant.page.set_aside(meant.file))
    # Each kind of step, both kinds of conflict, and an edit of a card that is gone.
    assert len(+seen) == 14 + 2 + 1
