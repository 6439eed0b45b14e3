"""The words for the targets and things of News cards."""

from wcsim.scenario.model.news import Thing, Who
from wcsim.scenario.text.names import Lexicon

WHO_PHRASES = {
    Who.OCEANS: "all oceans",
    Who.BEST_CITIES: "best cities",
    Who.ROLLED_CITY: "rolled city",
    Who.DRAWER: "drawer",
    Who.EVERYONE: "everyone",
    Who.RICHEST: "richest",
    Who.POOREST: "poorest",
    Who.TWO_POOREST: "two poorest",
    Who.LOWEST_ROLL: "lowest roll",
    Who.HIGHEST_ROLL: "highest roll",
    Who.GROUP_A: "group A",
    Who.GROUP_B: "group B",
}
WHO = Lexicon(
    {phrase: who for who, phrase in WHO_PHRASES.items()},
    {
        "all oceans": "oceans, each ocean, every ocean, alle Ozeane, Ozeane",
        "best cities": "best city, most valuable city, most valuable cities",
        "drawer": "you, du",
        "everyone": "everybody, all, all players, each player, every player, alle, jeder",
        "richest": "richest player, Reichste, Reichster",
        "poorest": "poorest player, Ärmste, Ärmster",
        "two poorest": "2 poorest, two poorest players",
    },
)
THINGS = Lexicon(
    {thing.word: thing for thing in Thing},
    {
        "money": "cash, Geld",
        "corpz": "corps, Korps",
        "oil": "Öl",
        "arms": "Waffen",
        "tech": "Technik",
        "chem": "Chemie",
        "leader": "leaders",
        "general": "generals",
    },
)
