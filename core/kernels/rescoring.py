"""Scoring a whole run of subtrees, by moving rows from leaf to leaf as the leaves change."""

from typing import NamedTuple

from .compiler import kernel
from .impurity import ROUNDING
from .records import NONE, Floats, Integers


class Scored(NamedTuple):
    """The parts of rows, in an order in which those beneath any one node are consecutive."""

    # By part: its row, how much of the row it is, and its present leaf.
    row: Integers
    part: Floats
    leaf: Integers
    # By row: its target, its present loss, and its line of `blend` if it is shared.
    truth: Floats
    loss: Floats
    line: Integers
    blend: Floats


@kernel
def rescore(
    moves: Integers, answers: Floats, values: Floats, classes: bool, scored: Scored, changes: Floats
) -> None:
    """Each move is a node that becomes a leaf, and its run of parts. `changes` gets what each adds
    to the sum of losses and to the sum of their squares.

    A whole row takes its leaf's answer. A shared one blends its leaves' `values`.
    """
    rows, parts, leaves, truth, losses, lines, blend = scored
    for move in range(len(moves)):
        node = moves[move, 0]
        for i in range(moves[move, 1], moves[move, 2]):
            row, answer = rows[i], answers[node]
            line = lines[row]
            if line != NONE:
                largest = 0.0
                for k in range(values.shape[1]):
                    old = 0.0 if leaves[i] == NONE else values[leaves[i], k]
                    blend[line, k] += parts[i] * (values[node, k] - old)
                    if not classes:
                        answer = blend[line, k]
                    elif blend[line, k] * (1 - 1024 * ROUNDING) > largest:
                        largest, answer = blend[line, k], k
                leaves[i] = node
            loss = 1.0 * (answer != truth[row]) if classes else (answer - truth[row]) ** 2
            changes[move, 0] += loss - losses[row]
            changes[move, 1] += loss * loss - losses[row] * losses[row]
            losses[row] = loss
