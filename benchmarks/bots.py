"""One plug-in, plain and compiled. It sees every question and answers some."""

from wcsim.plugin import Topic, compiled


def thrifty(table, me):
    if table.question.topic == Topic.PAY_CRISIS:
        return table.players[me.seat].cash > 1000
    return None


@compiled
def thrifty_compiled(table, me):
    return thrifty(table, me)
