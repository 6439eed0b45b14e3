from wcsim.plugin import Kind, Reward, Topic, based_on


@based_on("balanced")
def raider(table, me):
    """Attacks with twice the garrison, keeps 300b when buying, and rebuilds its army."""
    question = table.question
    player = table.players[me.seat]

    if question.topic == Topic.WAR:
        city = table.board[question.field]
        return player.army >= 2 * city.corpz

    if question.topic == Topic.BUY and table.board[question.field].kind == Kind.CITY:
        return player.cash - question.amount >= 300

    if question.topic == Topic.BONUS and player.army < 4 and Reward.CORPZ in question.options:
        return Reward.CORPZ

    return None  # `balanced` answers everything else
