"""The coach's sentence for each pattern, threat and verdict, and each topic's name, for Pente and Keryo alike."""

from pente_core.language import N_
from pente_core.study.ideas import Pattern

# `stones` and `line` are spans such as H8-H9, and `all` lists the stones one by one, as they may lie on several lines.
# `one` and `other` are `stones` and `line` with the name of their shape, and `goal` is the captures that win.
# Each sentence names all the stones of its finding, because `marks` marks them all.
FINDINGS = {
    Pattern.MAKES_FIVE: N_("{move} makes five in a row, {stones}."),
    Pattern.TAKES_FIFTH_PAIR: N_("{move} captures {all}, and wins with {goal}."),
    Pattern.BREAKS_FOUR: N_("{move} captures {all}, which breaks the four {line}."),
    Pattern.REOPENS_FOUR: N_("{move} captures {all}, so the four {line} again threatens five at {points}."),
    Pattern.MAKES_OPEN_FOUR: N_("{move} makes the open four {stones}, and one stone cannot block both its ends."),
    Pattern.BLOCKS_FOUR: N_("{move} blocks the four {stones}."),
    Pattern.STOPS_FIFTH_PAIR: N_("{move} stops the capture of {all}, which would win with {goal}."),
    Pattern.BACKED_FOUR: N_("{move} makes the four {line}, and a block at {first} fails: {last} captures {all}."),
    Pattern.THREATENS_FIFTH_PAIR: N_("{move} threatens to capture {all} at {points}, and win with {goal}."),
    Pattern.BREAKS_THREE: N_("{move} captures {all}, which breaks the open three {line}."),
    Pattern.FORK: N_("{move} makes two threats at once: {one} and {other}."),
    Pattern.OPENS_THREE: N_("{move} captures {all}, which makes {line} an open three."),
    Pattern.LINE_AND_PAIR: N_("{move} makes two threats at once: {other}, and the capture of {all}."),
    Pattern.BLOCKS_THREE: N_("{move} blocks the open three {stones}."),
    Pattern.TAKES_PAIR: N_("{move} captures {all}."),
    Pattern.MAKES_FOUR: N_("{move} makes the four {stones}, which forces the other side to defend."),
    Pattern.EXTENDS_PAIR: N_("{move} saves {all} from capture, by making their row longer."),
    Pattern.MAKES_THREE: N_("{move} makes the open three {stones}, which forces the other side to defend."),
    Pattern.ATTACKS_PAIR: N_("{move} threatens to capture {all} at {points}."),
    Pattern.EDGE_PAIR: N_("{move} makes the pair {stones}, which the edge protects on that line."),
    Pattern.MAKES_TWOS: N_("{move} makes {count} open twos, with {all}: each can grow into an open three."),
    Pattern.MAKES_TWO: N_("{move} makes the open two {stones}, which can grow into an open three."),
    Pattern.BLOCKS_TWO: N_("{move} blocks the open two {stones}, before it grows into an open three."),
    Pattern.BLOCKS_CLOSED_THREE: N_("{move} blocks the closed three {stones}, before it grows into a four."),
    Pattern.MAKES_CLOSED_THREE: N_("{move} makes the closed three {stones}, which can grow into a four."),
    Pattern.CENTRAL: N_("{move} stays central, with room for lines in every direction."),
    Pattern.TAKES_ROOM: N_("{move} stands in the way of {all}, which leaves the other side less room for lines."),
    Pattern.ALLOWS_FIFTH_PAIR: N_("{move} lets {enemy} capture {all} at {points}, and win with {goal}."),
    Pattern.LEAVES_FOUR: N_("{move} does not stop the four {stones}, so {enemy} can make five at {points}."),
    Pattern.CAPTURABLE_BLOCK: N_(
        "{move} blocks the four {line}, but {enemy} can capture {all} at {points}, which removes the block."
    ),
    Pattern.POISONED_BLOCK: N_(
        "{move} blocks the open three {line}, but {enemy} can capture {all} at {points}, which removes the block."
    ),
    Pattern.LEAVES_THREE: N_("{move} does not stop the open three {stones}, so {enemy} can make an open four."),
    Pattern.BREAKABLE_LINE: N_("{move} makes {other}, but {enemy} can break it by capturing {all} at {points}."),
    Pattern.MAKES_LOOSE_PAIR: N_("{move} exposes {all}: {enemy} can capture them at {points}."),
    Pattern.LEAVES_LOOSE_PAIR: N_("{move} does not protect {all}, so {enemy} can capture them at {points}."),
    Pattern.SPENDS_FOUR: N_("{move} uses up the four {stones} too soon: a block at {points} ends that line."),
    Pattern.OFF_CENTRE: N_("{move} is too near the edge for so early a move."),
    Pattern.CRAMPED: N_("{move} has little room to make lines, with {all} in the way."),
}
# These stand for the move in such a sentence, where the move played does a part of what the best one does.
SHARED = {
    Pattern.BLOCKS_FOUR: N_("Both moves stop the four, but {move} also"),
    Pattern.BLOCKS_THREE: N_("Both moves stop the open three, but {move} also"),
    Pattern.TAKES_PAIR: N_("Both moves capture, but {move} also"),
    Pattern.MAKES_FOUR: N_("Both moves make a four, but {move} also"),
    Pattern.MAKES_THREE: N_("Both moves make an open three, but {move} also"),
    Pattern.ATTACKS_PAIR: N_("Both moves threaten a capture, but {move} also"),
    Pattern.MAKES_TWO: N_("Both moves make an open two, but {move} also"),
}

# Each threat as a sentence, and as a few words for a list.
THREATS = {
    "four": (N_("{player} can make five at {points}, with the four {stones}."), N_("four {stones} (wins at {points})")),
    "three": (N_("{player} can turn the open three {stones} into an open four."), N_("open three {stones}")),
    "closed_three": (N_("{player} can turn the closed three {stones} into a four."), N_("closed three {stones}")),
    "capture": (N_("{player} can capture {all} at {points}."), N_("can capture {stones} at {points}")),
    "last_capture": (
        N_("{player} can win by capturing {all} at {points}."),
        N_("wins by capturing {stones} at {points}"),
    ),
}

VERDICTS = {
    "best": N_("Yes! {move} is the best move."),
    "good": N_("Good! {move} works too, like the coach's {best}."),
    "better": N_("{move} (about {percent}%) is better than {old}, but there is a stronger move."),
    "same": N_("That is the same move as in the game."),
    "bad": N_("That is not it."),
}

TOPICS = {
    "loose_pair": (N_("Loose pair"), N_("look for two stones with an enemy at one end")),
    "safe_pair": (N_("Safe pair"), N_("a third stone or the edge protects a pair")),
    "capture_as_defence": (N_("Capture as defence"), N_("a capture can tear a hole in a line")),
    "capture_backed_threat": (N_("Capture-backed threat"), N_("a block that is captured blocks nothing")),
    "poisoned_block": (N_("Poisoned block"), N_("block where you make no loose pair")),
    "diagonals": (N_("Diagonals"), N_("check both of them before each move")),
    "centre": (N_("Centre"), N_("play where your lines have room to grow")),
    "two_races": (N_("Two races"), N_("count the pairs as well as the lines")),
    "forks": (N_("Fork"), N_("watch the points where two enemy lines cross")),
    "fours": (N_("Four"), N_("look for the enemy's fours before anything else")),
    "threes": (N_("Open three"), N_("answer it at once, or it becomes an open four")),
    "twos": (N_("Open two"), N_("block the enemy's before it becomes an open three")),
    "missed_captures": (N_("Missed capture"), N_("look for enemy stones that you can attack or take")),
    "missed_forks": (N_("Missed fork"), N_("look for a move that makes two threats at once")),
    "missed_fours": (N_("Missed four"), N_("try each four of yours, since it forces the reply")),
    "missed_threes": (N_("Missed open three"), N_("make your own, and keep the enemy answering")),
    "missed_twos": (N_("Missed open two"), N_("line each stone up with others of yours")),
    "wasted_fours": (N_("Wasted four"), N_("keep a four until it gains something")),
}
# Keryo takes three stones as well as two, and counts them one by one.
KERYO_TOPICS = TOPICS | {
    "loose_pair": (N_("Loose stones"), N_("look for two or three stones with an enemy at one end")),
    "safe_pair": (N_("Safe stones"), N_("a fourth stone or the edge protects a row")),
    "poisoned_block": (N_("Poisoned block"), N_("block where you expose no stones")),
    "two_races": (N_("Two races"), N_("count the captures as well as the lines")),
}
