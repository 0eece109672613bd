"""A lootrace bot that goes as far as it can, and takes the most valuable loot."""

import sys


def choose_move(moves: list[list[str]]) -> int:
    """Each move is move#STEPS#ITEM#TO#EFFECT#VICTIMS."""
    squares = [int(move[3]) for move in moves]
    return squares.index(max(squares))


def choose_drop(drops: list[list[str]]) -> int:
    """Each drop is drop#ID#CODE#ITEM#QUANTITY#WEIGHT#VALUE#SOURCE#SQUARE."""
    values = [int(drop[4]) * int(drop[6]) for drop in drops]
    return values.index(max(values))


question: list[list[str]] = []
for line in sys.stdin:
    question.append(line.strip().split("#"))
    if question[-1] == ["end", "ask"]:
        moves = [fields for fields in question if fields[0] == "move"]
        drops = [fields for fields in question if fields[0] == "drop"]
        answer = choose_move(moves) if moves else choose_drop(drops)
        # Without the flush, the answer would wait in a buffer.
        print(answer, flush=True)
        question = []
