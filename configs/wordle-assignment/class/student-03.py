"""Always opens with the same two words, and so fails under other rules."""
import bullpen

OPENING = ["crane", "moist"]


def guess(position: bullpen.Position) -> str:
    turn = len(position.history())
    return OPENING[turn] if turn < len(OPENING) else position.candidates()[0].text()
