"""What the coach says about the player's own rounds of the streak game."""

import itertools

from pente_cli.i18n import _, ngettext
from pente_cli.wording.remarks import lesson_sentence
from pente_cli.wording.topics import topic_advice, topic_name
from pente_core import Board, Player
from pente_core.game.save import Store
from pente_core.study.coach import common_mistakes, where_lost

_ROUNDS_SURVEYED = 20
_MISTAKES_SHOWN = 3


def loss_remark(board: Board) -> str:
    """Where the player lost this round, or nothing if no move stands out."""
    moment = where_lost(board)
    if moment is None:
        return ""
    review = moment.review
    if moment.lesson:
        reason = lesson_sentence(moment.lesson, _("the AI"))
    else:
        reason = _("{best} was better.").format(best=review.best.move)
    where = _("It slipped away at {move}, the round's move {number}.")
    return f"{where.format(number=review.number, move=review.played.move)} {reason}"


def mistakes_table(store: Store) -> list[str]:
    """The player's commonest mistakes of late, or nothing if there are none."""
    boards = [finished.board for finished in itertools.islice(store.rounds(newest_first=True), _ROUNDS_SURVEYED)]
    mistakes = common_mistakes(boards, Player.BLACK)[:_MISTAKES_SHOWN]
    title = ngettext(
        "Your mistakes in the last round:", "Your most common mistakes in the last {count} rounds:", len(boards)
    )
    rows = [f"{count:4}  {topic_name(topic)}: {topic_advice(topic)}" for topic, count in mistakes]
    return [title.format(count=len(boards)), *rows] if rows else []
