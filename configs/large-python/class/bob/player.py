"""Counts each colour with a guess of that colour alone, and then fills the places one by one."""

from collections import Counter
from collections.abc import Generator


def guesses(length: int, colours: list[str]) -> Generator[str, int, None]:
    """Yields each guess, and receives its bulls."""
    left: Counter[str] = Counter()
    for colour in colours:
        left[colour] = yield colour * length
    background, usual = left.most_common()[-1]  # the rarest colour
    secret = ""
    for place in range(length):
        *others, found = sorted(+left, key=lambda colour: colour == background)
        for colour in others:
            bulls = yield background * place + colour + background * (length - place - 1)
            if bulls != usual:
                found = colour if bulls > usual else background
                break
        secret += found
        left[found] -= 1
    yield secret


class Player:
    def make_guess(
        self, board_length: int, colors: list[str], scsa_name: str, last_response: tuple[int, ...]
    ) -> str:
        if last_response[2] == 0:
            self.game = guesses(board_length, colors)
            return next(self.game)
        return self.game.send(last_response[0])
