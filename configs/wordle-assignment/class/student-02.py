"""Guesses the candidate whose letters are the most common among the candidates."""
from collections import Counter

import bullpen


def guess(position: bullpen.Position) -> str:
    words = [word.text() for word in position.candidates()]
    counts = Counter(letter for word in words for letter in set(word))
    return max(words, key=lambda word: sum(counts[letter] for letter in set(word)))
