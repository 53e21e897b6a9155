import io
import json
import math
import os
import random
import struct
import zlib

import numpy as np
import pytest

from pente_core import Board, Engine, PenteError, Rules
from pente_core.engine.network.weights import SHIPPED_WEIGHTS, pack_weights, read_weights, shipped_network
from pente_core.engine.search.audit import audit
from pente_core.engine.search.hash_table import HashTable
from pente_core.engine.search.search_thread import VECTOR_LEVEL, SearchThread, Signal
from pente_core.engine.speed import bench_boards
from pente_core.rules.point import SYMMETRIES
from tests.positions import keryo_star, random_board

AUDIT_MOVES = int(os.environ.get("PENTE_AUDIT_MOVES", "1500"))


def new_worker(vectors=VECTOR_LEVEL):
    return SearchThread(shipped_network, HashTable(1), vectors)


@pytest.mark.parametrize("variant", ["pente", "keryo"])
@pytest.mark.parametrize("size", range(5, 20))
def test_incremental_state_equals_a_rebuild(size, variant):
    start = Board(rules=Rules(size=size, variant=variant))
    assert audit(shipped_network(variant), start, AUDIT_MOVES, seed=size) > 0


def test_the_largest_capture_equals_a_rebuild():
    assert max(audit(shipped_network("keryo"), keryo_star(), 3, seed) for seed in range(400)) == 24


def test_weights_serve_only_their_own_variant():
    keryo = Board("G7", Rules(variant="keryo"))
    for variant, board in (("pente", keryo), ("keryo", Board("G7"))):
        engine = Engine(weights=SHIPPED_WEIGHTS[variant])
        for ask in (engine.search, engine.analysis, engine.evaluate, engine.policy):
            with pytest.raises(PenteError, match=f"these weights are for {variant.title()}"):
                ask(board)
    both = Engine()
    scores = [both.evaluate(board) for board in (keryo, Board("G7"), keryo)]
    assert scores[0] == scores[2] == Engine(weights=SHIPPED_WEIGHTS["keryo"]).evaluate(keryo) != scores[1]


@pytest.mark.parametrize("size", [5, 8, 13, 19])
def test_the_score_stays_and_the_moves_turn_with_the_board(size):
    board = random_board(3, size, 3 * size)
    score, logits = new_worker().evaluate(board), new_worker().logits(board)
    assert len(set(logits.values())) > 3
    for symmetry in SYMMETRIES:
        turned = Board([move.transform(symmetry, size) for move in board.moves], board.rules)
        expected = {move.transform(symmetry, size): logit for move, logit in logits.items()}
        assert (new_worker().evaluate(turned), new_worker().logits(turned)) == (score, expected)


@pytest.mark.parametrize("vectors", range(1, VECTOR_LEVEL + 1))
def test_vector_instructions_change_no_result(vectors):
    for board in bench_boards():
        plain, wide = new_worker(0), new_worker(vectors)
        for thread in (plain, wide):
            thread.begin(board, None, 1, Signal(), 10_000, 1e9)
            thread.lead(50, 0, 0, None)
        assert (plain.lines(), plain.depth) == (wide.lines(), wide.depth)


def test_the_shipped_weights_are_small():
    assert max(path.stat().st_size for path in SHIPPED_WEIGHTS.values()) < 2_000_000


@pytest.mark.parametrize(
    ("spoil", "reason"),
    [
        (lambda data: b"", "not a weights file"),
        (lambda data: b"\x89PNG" + data, "not a weights file"),
        (lambda data: data[:-1], "damaged"),
        (lambda data: data + b"\0", "damaged"),
        (lambda data: data[:5000] + bytes([data[5000] ^ 1]) + data[5001:], "damaged"),
        (lambda data: data[:8] + b"\x63" + data[9:], "newer version"),
    ],
)
def test_a_bad_weights_file_is_refused(tmp_path, spoil, reason):
    path = tmp_path / "weights.bin"
    path.write_bytes(spoil(SHIPPED_WEIGHTS["pente"].read_bytes()))
    with pytest.raises(PenteError, match=reason):
        Engine(weights=path)


@pytest.mark.parametrize("path", ["missing.bin", ".", 5, "a\0b"])
def test_unreadable_weights_are_refused(path):
    with pytest.raises(PenteError, match="cannot read"):
        Engine(weights=path)


def released_weights(version):
    """A file as that release laid it out, with seeded noise for weights. That of version 2 is for Keryo."""
    rng, (units, stages) = random.Random(version), {1: (32, 5), 2: (64, 8)}[version]
    features = bytes(int(rng.random() * 17 - 8) % 256 for _ in range(22_143 * 32))
    sizes = (32, 64 * units, stages * stages * units, units * units, units, units * 32, 32, units, 1)
    spreads = (1, 40, 50_000, 200, 5_000, 200, 5_000, 200, 1)
    numbers = [
        int((2 * rng.random() - 1) * spread) for size, spread in zip(sizes, spreads, strict=True) for _ in range(size)
    ]
    body = (b"" if version == 1 else struct.pack("<I", 1)) + features + struct.pack(f"<{len(numbers)}i", *numbers)
    return b"PENTENET" + struct.pack("<II", version, zlib.crc32(body)) + body


@pytest.mark.parametrize(
    ("version", "variant", "expected"),
    [(1, "pente", [(18, "L3"), (-5, "K9")]), (2, "keryo", [(-179, "G5"), (-202, "M12")])],
)
def test_the_weights_of_each_release_give_the_scores_that_it_gave(tmp_path, version, variant, expected):
    (tmp_path / "old.bin").write_bytes(released_weights(version))
    engine = Engine(weights=tmp_path / "old.bin")
    boards = [Board(moves, Rules(variant=variant)) for moves in ("G7 H8 F8", "G7 H7 G8 J7 K7 C3")]
    assert [(engine.evaluate(board), str(next(iter(engine.policy(board))))) for board in boards] == expected


def described(description, arrays):
    body = json.dumps(description).encode() + b"\n" + b"".join(array.tobytes() for array in arrays)
    return b"PENTENET" + struct.pack("<II", 3, zlib.crc32(body)) + body


@pytest.fixture
def by_the_manual():
    """The shipped weights as a file of version 3, read with nothing but what the manual says."""
    line, data = pack_weights(read_weights(SHIPPED_WEIGHTS["pente"]))[16:].split(b"\n", 1)
    description, stream = json.loads(line), io.BytesIO(data)
    arrays = {
        name: np.frombuffer(stream.read(form["bytes"] * math.prod(form["shape"])), f"<i{form['bytes']}")
        .reshape(form["shape"])
        .copy()
        for name, form in description["arrays"].items()
    }
    return description, arrays


def test_a_narrower_network_scores_as_one_whose_other_units_are_zero(tmp_path, by_the_manual):
    description, arrays = by_the_manual
    channels = {"features": np.s_[:, :20], "feature_bias": np.s_[:20], "first": np.s_[:, :20]}
    narrow = arrays | {name: arrays[name][kept].copy() for name, kept in channels.items()}
    arrays["features"][:, 20:] = arrays["feature_bias"][20:] = 0
    (tmp_path / "zeroed.bin").write_bytes(described(description, arrays.values()))
    for name, array in narrow.items():
        description["arrays"][name]["shape"] = array.shape
    (tmp_path / "narrow.bin").write_bytes(described(description, narrow.values()))
    board = Board("G7 H7 G8 J7 K7 C3")
    scores = [Engine(weights=tmp_path / name).evaluate(board) for name in ("narrow.bin", "zeroed.bin")]
    assert scores[0] == scores[1] != Engine().evaluate(board)


@pytest.mark.parametrize(
    ("change", "reason"),
    [
        (lambda given: given["arrays"]["value"].update(shape=[65]), "newer version"),
        (lambda given: given["arrays"]["value"].update(scale=3), "newer version"),
        (lambda given: given["arrays"].update(third=given["arrays"]["value"]), "newer version"),
        (lambda given: given.update(variant="boat"), "newer version"),
        (lambda given: given["arrays"]["value"].update(shape=[63]), "damaged"),
        (lambda given: given["arrays"]["value"].update(shape=[1.5]), "damaged"),
        (lambda given: given["arrays"].pop("value_bias"), "damaged"),
        (lambda given: given.update(arrays=[]), "damaged"),
    ],
)
def test_a_description_that_does_not_fit_is_refused(tmp_path, by_the_manual, change, reason):
    description, arrays = by_the_manual
    change(description)
    (tmp_path / "odd.bin").write_bytes(described(description, arrays.values()))
    with pytest.raises(PenteError, match=reason):
        Engine(weights=tmp_path / "odd.bin")
