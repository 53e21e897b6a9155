from xml.etree import ElementTree

import pytest

from pente_core import Board, PenteError, Rules


def texts_in(svg):
    return [node.text for node in ElementTree.fromstring(svg).iter("{http://www.w3.org/2000/svg}text")]


@pytest.mark.parametrize("size", [5, 8, 13, 19])
def test_the_picture_has_the_stones_the_coordinates_and_the_counts(size):
    board = Board("A1 B1 E5 C1 D1", Rules(size=size))
    svg = board._repr_svg_()
    assert {"A", "E", "1", str(size), "1/5", "0/5"} <= set(texts_in(svg))
    # Each count has a stone of its own.
    assert (svg.count('fill="#1b1b1b"'), svg.count('fill="#fbfbf8"')) == (4, 1)


def test_labels_stay_text():
    label = '<script>"&\x00\ud800'
    assert '<script>"&??' in texts_in(Board("G7").svg({"G7": label, (0, 0): 12}).encode())
    assert Board().svg("A1 B2").count("#1565c0") == 2
    with pytest.raises(PenteError, match="off the board"):
        Board().svg(["T19"])
