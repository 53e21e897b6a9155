"""One object of each public class that the second release had. It uses nothing newer, so that release can run it."""

from pente_core import Board, Engine, IllegalMoveError, Opponent, Rules, Streak, learn, playouts, proof, records, study
from pente_core.arena import Sprt, play_match
from pente_core.game import Practice, Save, SavedStreak
from pente_core.study.puzzles import Attempt, Course

GAME = """[Player 1 Name "A"]
[Player 2 Name "B"]

1. G7 {a note} H8 (1... A1 2. B2) 2. F7? J9 3. E7 A2 4. D7 C7 5. H7 1-0
"""


def examples(folder):
    record, keryo = records.parse(GAME, size=13), Rules(size=9, variant="keryo", opening="g")
    analysis, won = study.analyze(record, nodes=2000), Board("G7 A1 H7 A3 J7 A5")
    saved, course, explorer = SavedStreak(folder, seed=1), Course(folder), study.Explorer([record])
    streak, practice = Streak(seed=7), Practice(Board(rules=Rules(opening="swap2")), Opponent(2, seed=3))
    for game in (saved, streak):
        game.play("G7")
        game.reply()
    saved.resign()
    attempt, found, games = Attempt(course.numbered(1)), proof.prove(won, workers=1), []
    match = play_match("level:1", "level:2", games=2, seed=1, on_game=lambda game, _: games.append(game))
    return [
        *(keryo, Board("E5 E6", keryo), record.board.outcome, IllegalMoveError("{point} is taken", point="G7")),
        *(Engine(hash_mb=1).search(won, nodes=500), playouts(won, games=2, seed=1), Opponent(3, seed=1), streak),
        *(found, proof.check(found, workers=1), proof.Progress(1, 2), record, record.root.children[0], practice),
        *(saved, next(Save(folder).rounds()), Save(folder).totals(), course, course.totals(), attempt, attempt.puzzle),
        *(analysis, analysis.moments[0], analysis.moves[0], analysis.moves[0].best, study.hint(won)),
        *(study.threats(won)[0], study.findings(won, "K7")[0], explorer.games()[0], explorer.moves(Board())[0]),
        *(
            games[0],
            match,
            Sprt(0, 10),
            learn.BatchEnv(1, Rules(size=5)).observe(),
            learn.Shard.from_games([record.board]),
        ),
        Attempt(attempt.puzzle).play(attempt.puzzle.line[0]),
    ]
