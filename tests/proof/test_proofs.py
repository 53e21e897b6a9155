import gzip
import pickle
import random
import subprocess

import pytest

from pente_core import Board, Engine, PenteError, Player, Point, Rules, proof
from pente_core.proof import Proof
from pente_core.proof.claim import Claim, StoredMoves
from pente_core.proof.strategy import claim_of
from tests.learn.runs import PENTE, wait_until
from tests.positions import drawn_board, random_board
from tests.proof.boards import after, claiming

# Black needs quiet moves here, which no single search proves.
QUIET = Board("G7 A1 E7 G9")
VERSION_1 = """pente-proof/1
start pente/1 13 standard 13/13/13/13/13/13/4XXX6/13/13/13/13/13/O1O1O8 0-0 black
winner black
longest 2
- H7 2
 J7 D7 1
end
"""


@pytest.fixture(scope="module")
def found():
    return proof.prove(QUIET, workers=1)


@pytest.fixture
def text(found, tmp_path):
    found.save(tmp_path / "win.proof")
    return (tmp_path / "win.proof").read_text()


def loaded(tmp_path, data):
    (tmp_path / "edited").write_bytes(data if isinstance(data, bytes) else data.encode())
    return proof.load(tmp_path / "edited")


def test_a_proof_is_found_and_holds(found):
    assert (found.winner, found.start) == (Player.BLACK, QUIET)
    reports = []
    checked = proof.check(found, progress=reports.append)
    assert 5 < checked.longest <= found.longest
    assert reports[-1] == proof.Progress(checked.parts, 0)


def test_shares_make_up_the_whole(found):
    shares = [proof.check(found, share=(number, 3)) for number in (1, 2, 3)]
    whole = proof.check(found, workers=1)
    # Each branch is checked from nothing, so neither shares nor threads change its work.
    assert sum(share.parts for share in shares) == whole.parts > 3
    assert sum(share.positions for share in shares) == whole.positions
    assert proof.check(found, share=(900_000, 900_000)).parts == 0


def test_the_side_not_to_move_can_be_the_winner(found):
    board = after(QUIET, found.move(QUIET))
    other = proof.prove(board)
    assert other.winner is Player.BLACK
    assert proof.check(other).longest <= other.longest
    assert proof.prove(Board("A1 G7 A3 G8 N1 G9 N5")).winner is Player.WHITE


def test_a_win_that_threatens_nothing_is_found():
    board = Board.from_position("pente/1 6 standard XXOOOO/XOOXX1/XXXOXX/OXXOXX/X1XOOO/OOXOOO 0-0 black")
    found = proof.prove(board)
    assert (str(found.move(board)), proof.check(found).longest) == ("B2", 3)


def test_a_draw_and_a_lack_of_time_give_none():
    board = drawn_board()
    board.pop()
    assert proof.prove(board) is None
    assert proof.prove(Board(rules=Rules(tournament=True)), seconds=0.1) is None


@pytest.mark.parametrize("seed", range(4))
def test_the_strategy_wins_in_time_in_any_image(found, seed):
    rng, board, moves = random.Random(seed), QUIET.transform(seed + 3), 0
    while not board.outcome:
        assert found.follows(board)
        assert moves + found.win_in(board) <= found.longest
        board.push(found.move(board))
        moves += 1
        if not board.outcome:
            board.push(rng.choice(list(found.defences(board))[: 1 + 2 * seed]))
    assert board.outcome.winner is Player.BLACK


@pytest.mark.parametrize("seed", range(6))
def test_a_solver_with_no_patience_wins_by_repeating_the_check(found, seed, monkeypatch):
    monkeypatch.setattr("pente_core.proof.strategy._WIN_NODES", 0)
    monkeypatch.setattr("pente_core.proof.strategy.PATIENCE", 2000)
    monkeypatch.setattr("pente_core.proof.strategy.engine_win", lambda *_: None)
    rng, board, found = random.Random(seed), QUIET.transform(seed + 2), Proof(claim_of(found))
    while not board.outcome:
        assert found.follows(board)
        board.push(found.move(board))
        if not board.outcome:
            board.push(rng.choice(list(Engine(hash_mb=1).policy(board))[:4]))
    assert board.outcome.winner is Player.BLACK
    assert len(board.moves) - len(QUIET.moves) < 2 * found.longest


def test_a_game_leaves_the_proof_at_any_other_move_of_the_winner(found):
    board = after(QUIET, *found.line(QUIET)[:-3])
    assert not claim_of(found).moves.step(board)
    assert found.follows(after(board, found.move(board)))
    assert not found.follows(after(board, "N13", "N1"))


def test_the_line_runs_to_the_win(found):
    assert after(QUIET, *found.line(QUIET)).outcome.winner is Player.BLACK


def test_the_line_answers_an_open_three():
    board = Board("G7 A1 E7 N2")
    assert len(proof.prove(board, workers=1).line(board)) > 9


def test_a_short_win_by_fours_is_not_lost_among_long_ones():
    rows = "O3XO4/O1X1X1XO2/5O3O/1XO4OXX/1O2XX2O1/1O3X2O1/XO2O1X3/1O5OXO/8X1/X9"
    board = Board.from_position(f"pente/1 10 standard {rows} 0-1 black")
    assert str(Proof(Claim(board, Player.BLACK, 12, StoredMoves())).move(board)) == "B2"


@pytest.mark.parametrize("reply", ["J7", "N1"])
def test_a_bad_stored_move_deep_in_the_tree_is_caught(tmp_path, reply):
    edited = loaded(tmp_path, VERSION_1.replace("J7 D7", f"{reply} M2"))
    assert [str(move) for move in escaping_line(edited).moves[:3]] == ["H7", reply, "M2"]


def test_the_toughest_defences_have_the_counts_that_follow_them(found):
    board = after(QUIET, found.move(QUIET))
    toughest = list(found.defences(board).items())[:5]
    assert toughest == [(reply, found.win_in(after(board, reply))) for reply, _count in toughest]


def test_outside_the_proof(found):
    lost = Board("A1 G7 A3 G8 N1 G9 N5 G10")
    assert (found.move(lost), found.win_in(lost), found.line(lost)) == (None, None, ())
    assert found.defences(after(lost, "G6")) == {}
    assert not found.follows(lost)
    assert not found.follows(after(QUIET, "N13"))
    assert not found.follows(Board(rules=Rules(size=9)))


@pytest.mark.parametrize("name", ["win.proof", "win.proof.gz"])
def test_a_file_comes_back_whole(found, text, tmp_path, name):
    found.save(tmp_path / name)
    pickle.loads(pickle.dumps(proof.load(tmp_path / name))).save(tmp_path / "again")
    assert (tmp_path / "again").read_text() == text


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16"])
def test_the_first_version_opens_as_any_editor_saves_it(tmp_path, encoding):
    assert proof.check(loaded(tmp_path, VERSION_1.replace("\n", " \r\n").encode(encoding))).longest == 2


def escaping_line(found):
    with pytest.raises(PenteError, match=r"the proof fails: the line [A-N0-9 ]+ escapes") as failure:
        proof.check(found)
    return after(found.start, *failure.value.values["line"].split())


def test_a_changed_move_a_dropped_branch_and_the_wrong_side_fail(text, tmp_path, monkeypatch):
    monkeypatch.setattr("pente_core.proof.branch.PATIENCE", 30_000)
    monkeypatch.setattr("pente_core.proof.branch._TRIES", [(1000, 0)])
    head, (root, *_, end) = text.splitlines()[:4], text.splitlines()[4:]
    changed = loaded(tmp_path, "\n".join([*head, f"- N13 {root.split()[2]}", end]))
    assert str(escaping_line(changed).moves[0]) == "N13"
    assert escaping_line(loaded(tmp_path, text.replace("winner black", "winner white"))).moves
    assert escaping_line(loaded(tmp_path, text.replace(head[3], "longest 4"))).moves
    harder = Board("G7 A1")
    assert len(escaping_line(claiming(harder, Point.parse("E7"), 40)).moves) >= 2


@pytest.mark.parametrize(
    ("data", "cause"),
    [
        ("", "is not a proof"),
        (b"\x00\xff\x80", "is not a proof"),
        (VERSION_1.replace("proof/1", "proof/2"), "another version"),
        (VERSION_1[:-5], "cut short"),
        (VERSION_1.replace("black\nl", "blue\nl"), "damaged heading"),
        (VERSION_1.replace("4XXX6", "4XXX7"), "damaged heading"),
        (VERSION_1.replace(" J7 D7", "  J7 D7"), "damaged at line 6"),
        (VERSION_1.replace("J7 D7", "G7 D7"), "damaged at line 6"),
        (VERSION_1.replace("H7 2", "H7 300"), "damaged at line 5"),
        (gzip.compress(VERSION_1.encode(), mtime=0)[:-9], "damaged gzip"),
    ],
)
def test_a_damaged_file_is_refused_in_one_line(tmp_path, data, cause):
    with pytest.raises(PenteError, match=cause):
        loaded(tmp_path, data)


def test_a_proof_over_the_size_limit_is_refused_as_too_large(tmp_path, monkeypatch):
    monkeypatch.setattr("pente_core.proof.claim._MOST_BYTES", len(VERSION_1))
    assert loaded(tmp_path, VERSION_1).longest == 2
    for data in (VERSION_1 + "\n", gzip.compress(f"{VERSION_1}\n".encode())):
        with pytest.raises(PenteError, match="too large"):
            loaded(tmp_path, data)


def test_any_changed_byte_loads_or_is_refused(text, tmp_path):
    rng, refused = random.Random(1), 0
    for _ in range(300):
        data = bytearray(text.encode())
        data[rng.randrange(len(data))] = rng.choice(b" \n-09AGN\x00\xff")
        try:
            loaded(tmp_path, bytes(data))
        except PenteError:
            refused += 1
    assert 100 < refused < 300


class KilledError(Exception):
    pass


def kill_after(count):
    def report(progress):
        if progress.done >= count:
            raise KilledError

    return report


def test_both_runs_resume_from_a_torn_journal(found, tmp_path):
    for run, count in ((lambda **more: proof.prove(QUIET, **more), 1), (lambda **more: proof.check(found, **more), 2)):
        folder, reports = tmp_path / str(count), []
        with pytest.raises(KilledError):
            run(folder=folder, workers=1, progress=kill_after(count))
        (journal,) = folder.iterdir()
        journal.write_bytes(journal.read_bytes() + b'["swe')
        result = run(folder=folder, workers=1, progress=reports.append)
        assert reports[0].done >= count
        assert proof.check(result).parts if isinstance(result, proof.Proof) else not journal.exists()


def test_a_damaged_journal_is_named(tmp_path):
    proof.prove(QUIET, folder=tmp_path)
    (journal,) = tmp_path.glob("*.journal")
    journal.write_bytes(journal.read_bytes().replace(b"sweep", b'sweep"', 1))
    with pytest.raises(PenteError, match="damaged at line 3"):
        proof.prove(QUIET, folder=tmp_path)


def test_the_memory_limit_is_kept(monkeypatch):
    monkeypatch.setattr("pente_core.proof.finder._BYTES_PER_POSITION", 1 << 20)
    with pytest.raises(PenteError, match="needs more than 32 MB"):
        proof.prove(Board("G7 G6"), memory_mb=32)


@pytest.mark.parametrize(
    "call",
    [
        lambda found: proof.prove("G7"),
        lambda found: proof.prove(drawn_board()),
        lambda found: proof.prove(QUIET, seconds=-1),
        lambda found: proof.prove(QUIET, workers=0),
        lambda found: proof.prove(QUIET, memory_mb=1),
        lambda found: proof.prove(QUIET, folder=3),
        lambda found: proof.prove(QUIET, progress=3),
        lambda found: proof.check(QUIET),
        lambda found: proof.check(found, share=(3, 2)),
        lambda found: proof.check(found, share=1),
        lambda found: proof.load(None),
        lambda found: found.save(None),
        lambda found: found.move(Board("G7")),
        lambda found: found.move(random_board(1, 9, 4)),
        lambda found: found.defences(QUIET),
        lambda found: found.follows("G7"),
    ],
)
def test_bad_input(found, call):
    with pytest.raises(PenteError):
        call(found)


def test_the_command_resumes_after_a_kill(tmp_path, pente_home):
    command = [*PENTE, "prove", "--moves", "G7 G6 E7 H6", "--out", str(tmp_path / "win.proof")]
    with subprocess.Popen(command, stderr=subprocess.DEVNULL) as process:
        wait_until(lambda: any(path.read_bytes().count(b"\n") > 8 for path in pente_home.glob("proofs/*")))
        process.kill()
    (journal,) = pente_home.glob("proofs/*")
    noted = journal.read_bytes().rpartition(b"\n")[0]
    assert "Black wins within" in subprocess.run(command, capture_output=True, text=True, check=True).stdout
    assert journal.read_bytes().startswith(noted)
    checked = subprocess.run([*PENTE, "prove", "--check", tmp_path / "win.proof"], capture_output=True, text=True)
    assert "The proof holds. Black wins within" in checked.stdout
