"""Plays the student's class Player, which is in player.py."""

from player import Player  # type: ignore[import]

length, lowest, highest = input().upper().split()
colours = [chr(letter) for letter in range(ord(lowest), ord(highest) + 1)]
player = Player()
last_response = (0, 0, 0)  # the bulls, the cows, and the number of guesses so far
while True:
    print(player.make_guess(int(length), colours, "InsertColors", last_response))
    bulls, cows = map(int, input().split())
    last_response = (bulls, cows, last_response[2] + 1)
