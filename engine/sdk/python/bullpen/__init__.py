"""What a Python strategy for Bullpen may use. See docs/strategies.md."""
from ._code import Answer, Code, Codes, Rules, Turn, marks, score
from ._cost import Parts, max_of, sum_of
from ._game import Game
from ._position import Position

__all__ = ["Answer", "Code", "Codes", "Game", "Parts", "Position", "Rules", "Turn",
           "marks", "max_of", "score", "sum_of"]
