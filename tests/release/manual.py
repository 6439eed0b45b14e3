"""Cuts a public surface down to the tables, columns and keys of `meta` that a manual shows."""

import re

FOR_DEVELOPERS = {"architecture.md", "performance.md"}
BLOCK = re.compile(r"```\w*\n(.*?)```", re.DOTALL)
FUNCTIONS = {"report": "write_report", "odds": "exact_odds"}


class Page:
    def __init__(self, file):
        self.text = file.read_text(encoding="utf-8")
        spans = re.findall(r"`([^`]+)`", BLOCK.sub("", self.text))
        spans += re.findall(r"\| ([\w, ]+) (?=\|)", self.text)  # cells of its tables
        self.names = {name.strip().replace(" ", "_") for x in spans for name in x.split(",")}
        # A command's main table has its name.
        self.names |= set(re.findall(r'(?:--table |\["|wcsim )(\w+)', self.text))
        lines = (line for block in BLOCK.findall(self.text) for line in block.splitlines())
        self.headers = [{x.replace(" ", "_") for x in re.split("  +", y.strip())} for y in lines]

    def is_about(self, command):
        return re.search(
            rf"(wcsim[ .]|`)({command}|{FUNCTIONS.get(command, command)})\b", self.text
        )

    def shown_of(self, table, columns):
        """None if the page neither names the table nor prints it."""
        printed = [each for each in self.headers if len(each) > 1 and each <= columns]
        if table not in self.names and not printed:
            return None
        # `fee_0` stands for its whole row of columns.
        stems = {name.rstrip("0123456789") for name in self.names}
        return {x for x in columns if x.rstrip("0123456789") in stems}.union(*printed)


def shown_in(project, lines):
    """Functions and options all stay: the manual promises them, and sends readers to the help."""
    files = [project / "README.md", *sorted((project / "docs").rglob("*.md"))]
    pages = [Page(each) for each in files if each.name not in FOR_DEVELOPERS]
    on_meta = " ".join(x for page in pages for x in page.text.splitlines() if "meta" in x)
    metrics = next(Page(each).names for each in files if each.name == "metrics.md")
    about = []
    for line in lines:
        head, _, rest = line.rpartition(": ")
        if line.startswith("["):
            about = [page for page in pages if page.is_about(re.match(r"\[(\w+)", line)[1])]
            yield " ".join([f"{head}:", *(x for x in rest.split() if is_key(x, on_meta))])
        elif line.startswith(" "):
            columns = {each.rstrip("±") for each in rest.split()}
            found = [x for page in about if (x := page.shown_of(head.strip(), columns)) is not None]
            if found:
                is_of_metrics = "median_minutes" in columns
                shown = set().union(*found, metrics if is_of_metrics else ())
                yield " ".join([f"{head}:", *(x for x in rest.split() if x.rstrip("±") in shown)])
        else:
            yield line


def is_key(key, text):
    return key in ("version", "seed", "games") or re.search(rf'[`."]{key}[`"]', text)
