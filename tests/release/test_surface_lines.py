import pytest

from tests.release.surface import broken


@pytest.mark.parametrize(
    ("old", "new", "breaks"),
    [
        ("wcsim.f(a, *, b=1)", "wcsim.f(a, c=2, *, b=1, d=None)", False),
        ("wcsim.f(a, b)", "wcsim.f(b, a)", True),
        ("wcsim.f(*, b=1)", "wcsim.f(*, b=2)", True),
        ("wcsim.f(a)", "wcsim.f(a, *, needed)", True),
        ("wcsim.f(**options)", "wcsim.f()", True),
        ("wcsim.f()", "wcsim.g()", True),
        ("wcsim.plugin.YES = 1", "wcsim.plugin.YES = 10", True),
        ("wcsim.plugin.Deck: A B", "wcsim.plugin.Deck: A B C", False),
        ("wcsim.plugin.Deck: A B", "wcsim.plugin.Deck: A C B", True),
        ("wcsim show RUN --xlsx", "wcsim show RUN --lang --xlsx", False),
        ("wcsim show RUN --xlsx", "wcsim show RUN", True),
        ("[bots] meta: a\n  t: x±", "[bots] meta: a b\n  t: x± y", False),
        ("[bots] meta: a\n  t: x±", "[bots] meta: a\n  t: x", True),
        ("[bots] meta: a\n  t: x", "[bots] meta: a\n[check] meta: a\n  t: x", True),
    ],
)
def test_a_line_may_only_grow(old, new, breaks):
    assert bool(broken(old, new)) == breaks
