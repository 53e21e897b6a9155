"""The words of the lessons. Their positions are in the library, under the same names."""

from pente_cli.i18n import N_, _
from pente_cli.wording.topics import topic_name
from pente_core import Rules

_SUMMARIES = {
    "rules": N_("Make five in a row, or capture five pairs."),
    "loose_pair": N_("Two stones with an enemy at one end and a gap at the other fall to one move."),
    "safe_pair": N_("The edge or a third stone keeps a pair from being taken on that line."),
    "capture_as_defence": N_("A capture scores a pair, and also tears a hole in a line."),
    "capture_backed_threat": N_("A line is twice as strong when you can take the stone that blocks it."),
    "poisoned_block": N_("A block that makes a loose pair swaps one problem for another."),
    "diagonals": N_("Lines and pairs are missed most often on the diagonals."),
    "centre": N_("Stones need room for five in every direction."),
    "two_races": N_("Lines and pairs both count to five. Push the one that is guarded less."),
}
# The task of each exercise, and what it has shown once it is solved.
_EXERCISES = {
    "five": (
        N_("Five in a row wins: across, down or diagonally. You have four, so add the fifth."),
        N_("Five in a row! That is the first way to win."),
    ),
    "capture": (
        N_("Close both ends of two enemy stones, and you capture them. One end is closed. Close the other."),
        N_("You captured a pair! Its points are free again, and your counter shows 1/5."),
    ),
    "one_is_safe": (
        N_("The AI has four in a row. Block it."),
        N_("Blocked! The AI then closed in your stone, but one stone is safe. Only pairs are captured."),
    ),
    "three_are_safe": (
        N_("The AI is about to capture your pair. Add a third stone."),
        N_("The AI closed both ends, and took nothing: three stones are safe."),
    ),
    "between_is_safe": (
        N_("The AI needs only the gap to make five. Block it, though that puts your pair between two of its stones."),
        N_("Your pair stands! Moving in between is safe, because only the stone just played captures."),
    ),
    "fifth_pair": (
        N_("Five captured pairs also win, and you each have four. Find your capture. Diagonals count too."),
        N_("The fifth pair! That is the second way to win."),
    ),
    "take_loose_pair": (
        N_("The AI has several pairs, and one is loose. Take it."),
        N_("Before each move, look for pairs that touch a stone of yours."),
    ),
    "save_loose_pair": (
        N_("Your pair is loose. Save it."),
        N_("There were two ways: add a third stone, or capture the attacker."),
    ),
    "spot_loose_pair": (
        N_("The AI needs one more pair. Find your loose one, and save it."),
        N_("Loose pairs are the commonest mistake. Check yours before each move."),
    ),
    "edge_guards": (
        N_("The AI touches both of your pairs, but can take only one. Save that one."),
        N_("The other pair ends on the edge, where nothing can close it."),
    ),
    "third_stone_guards": (
        N_("The AI has an open three, and needs one more pair. One stone meets both threats."),
        N_("Your third stone guards the pair, and blocks the line too."),
    ),
    "only_loose_falls": (
        N_("You touch three groups of the AI's, and two are safe. Take the other and win."),
        N_("The edge guarded one group, and a third stone guarded the other."),
    ),
    "break_four": (
        N_("The AI has a four and an open three, so a block is not enough. Break both with one move."),
        N_("When a block is no good, look for a capture."),
    ),
    "break_and_win": (
        N_("An open four cannot be blocked, but it can be broken. Do that, and win in two moves."),
        N_("One capture broke the AI's four and made yours."),
    ),
    "break_open_four": (
        N_("The AI is about to make five. Find its line, and take a stone out of it."),
        N_("Even an open four fails if one of its stones can be captured."),
    ),
    "take_the_block": (
        N_("You have four pairs. Make a four whose block forms a pair, and win in two moves."),
        N_("The AI had to block, and its block was your fifth pair."),
    ),
    "reopen_four": (
        N_("Your four is blocked, but a block can be captured. Win in two moves."),
        N_("The capture opened one four and made another."),
    ),
    "backed_four": (
        N_("Now both steps: force a block, and then take it. Win in four moves."),
        N_("The AI had to answer every move, so it never had time for its own three."),
    ),
    "clean_block": (
        N_("The AI has an open three and four pairs. Block it without making a loose pair."),
        N_("Before you block, look at the stones next to that point."),
    ),
    "two_blocks": (
        N_("This open three can be blocked at either end, and one end is poisoned. Choose."),
        N_("At the other end, the AI would have taken your block and made a second threat."),
    ),
    "poison_both_ends": (
        N_("Your turn to set the trap. Make an open three whose blocks form pairs, and win in three moves."),
        N_("The AI had no good block: a stone at E7 or J7 makes a pair, and that pair would be your fifth."),
    ),
    "diagonal_pair": (
        N_("One of the AI's pairs is loose. Take it."),
        N_("A diagonal pair falls just as a straight one does."),
    ),
    "diagonal_three": (
        N_("The AI has an open three that is easy to miss. Stop it."),
        N_("A three with a gap is as dangerous as a solid one."),
    ),
    "diagonal_fork": (
        N_("Find the point where two of your diagonals cross, and win in three moves."),
        N_("One stone made two threats, and the AI could answer only one."),
    ),
    "first_stone": (
        N_("Play your first stone where it has room for five in every direction."),
        N_("Near the centre a stone lies on 20 possible fives. In a corner it lies on 3."),
    ),
    "room_to_win": (
        N_("You have two threes, and only one has room. Win in two moves."),
        N_("The diagonal in the corner has only four points, so it can never make five."),
    ),
    "room_to_fear": (
        N_("The AI has two threes. Block the one that matters."),
        N_("The three in the corner has no room, so those stones were wasted."),
    ),
    "double_capture": (
        N_("The AI has a four, but you have three pairs. Win with this move."),
        N_("One stone can capture in several directions, and every pair counts."),
    ),
    "guard_the_pairs": (
        N_("You have an open three, but count the pairs first. Find the move that holds."),
        N_("At four pairs, a threat to capture is as urgent as a four."),
    ),
    "attack_two_pairs": (
        N_("The AI leads on lines, and you lead on pairs. Win in two moves."),
        N_("You attacked two pairs at once, and the AI could save only one."),
    ),
}


def lesson_name(topic: str) -> str:
    return _("The rules") if topic == "rules" else topic_name(topic, Rules())


def summary(topic: str) -> str:
    return _(_SUMMARIES[topic])


def task(exercise: str) -> str:
    return _(_EXERCISES[exercise][0])


def conclusion(exercise: str) -> str:
    return _(_EXERCISES[exercise][1])
