import pytest
from click.testing import CliRunner

from pente_cli.main import main
from tests.cli.typist import refusal
from tests.proof.test_proofs import VERSION_1


def prove(*arguments):
    result = CliRunner().invoke(main, ["prove", *map(str, arguments)], catch_exceptions=False)
    return result.exit_code, result.output.splitlines()


def test_a_proof_is_found_checked_in_shares_and_walked(tmp_path):
    path = tmp_path / "win.proof"
    status, lines = prove("--moves", "G7 A1 H7 A3 J7 A5", "--out", path)
    assert (status, lines[-3]) == (0, "Black wins within 2 of its moves.")
    assert "The proof holds. Black wins within 2 of its moves." in prove("--check", path)[1]
    assert prove("--check", path, "--share", "2/3")[1][-2].startswith("Share 2 of 3 holds.")
    typed = "engine next next next start N13".replace(" ", "\n")
    shown = CliRunner().invoke(main, ["study", "--proof", str(path)], input=typed).output.split("> \n")
    assert "X wins within 2 moves." in shown[1]
    assert "The toughest defences:" in shown[2]
    assert "X wins" in shown[4]
    assert "This is outside the proof." in shown[6]


def test_out_keeps_what_it_would_replace_and_refuses_the_save(tmp_path, pente_home):
    (notes := tmp_path / "notes.txt").write_text("My notes")
    assert prove("--moves", "G7 A1 H7 A3 J7 A5", "--out", notes)[0] == 0
    assert (tmp_path / "notes.old-1.txt").read_text() == "My notes"
    assert "saved progress" in refusal("prove", "--moves", "G7", "--out", str(pente_home / "streak.sqlite3"))


def test_a_false_proof_fails_with_its_line(tmp_path):
    (path := tmp_path / "false.proof").write_text(VERSION_1.replace("- H7 2", "- N13 2"))
    status, lines = prove("--check", path)
    assert status == 1
    assert lines[-1].startswith("Error: the proof fails: the line N13 ")


def test_no_proof_is_a_failure():
    drawn = "pente/1 5 standard XXOOX/OOXXO/XXOOX/OOXXO/XXO2 0-0 black"
    assert prove("--moves", drawn, "--seconds", 500)[1][-1] == "Error: neither side can force a win"
    status, lines = prove("--tournament", "--seconds", "0.01", "--lang", "pt")
    assert (status, lines[-1][:19]) == (1, "Erro: nenhuma prova")


@pytest.mark.parametrize(
    ("arguments", "cause"),
    [
        ("x.proof", "go with --check"),
        ("--check --size 9", "takes no position"),
        ("--check missing.proof", "No such file"),
        ("--check --share half", "two numbers"),
        ("--check --share 3/2", "from 1 to 2"),
        ("--moves G7 --out missing/x", "not a place"),
        ("--moves G7 --memory 1", "--memory"),
        ("--moves Z7", "Z7"),
    ],
)
def test_bad_input(arguments, cause):
    assert cause in refusal("prove", *arguments.split())
