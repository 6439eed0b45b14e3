from pathlib import Path

from wcsim.bots.catalogue import find_bot

RANDOM, BALANCED = find_bot("random"), find_bot("balanced")
CARELESS = BALANCED.model_copy(
    update={"name": "careless", "weights": BALANCED.weights.model_copy(update={"mistakes": 0.3})}
)
ANY_ANSWER = find_bot(f"{Path(__file__).with_name('any_answer.py')}:any_answer")
ALL_KINDS = (BALANCED, ANY_ANSWER, CARELESS, RANDOM)
