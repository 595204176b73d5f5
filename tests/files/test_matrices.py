from fractions import Fraction

import pytest

import nbgames as nb
from tests.spreadsheets import workbook


def chain_of(data, folder, **options):
    (path := folder / "m.csv").write_bytes(data.encode() if isinstance(data, str) else data)
    return nb.Chain(path, **options)


@pytest.mark.parametrize(
    ("text", "states"),
    [
        ("0.75,0.25\n0,1", (0, 1)),
        ("0.75 0.25\n0 1", (0, 1)),
        ("Weather\n\n0,75;0,25\n;1", (0, 1)),
        ("sun,rain\n3/4,1/4\n0,1", ("sun", "rain")),
        ("sun,75%,25%\nrain,-,100%", ("sun", "rain")),
        ("from,rain,sun\nsun,.25,.75\nrain,1,0", ("sun", "rain")),
        (",1,2\n1,7.5e-01,2.5e-01\n2,0,1.0e+00", (1, 2)),
        ("RAIN,SUN,from\n.25,.75,sun\n1,0,rain", ("sun", "rain")),
        ("0,1\n0.75,0.25\n0,1", (0, 1)),
    ],
)
def test_a_matrix_as_people_keep_it(text, states, tmp_path):
    chain = chain_of(text, tmp_path)
    assert chain.states == states and chain.matrix.tolist() == [[0.75, 0.25], [0, 1]]


@pytest.mark.parametrize("fractions", [False, True])
def test_a_written_matrix_is_read_back(fractions, tmp_path):
    chain = nb.Chain(nb.SnakesAndLadders(1, squares=8, jumps={}), fractions=fractions)
    again = chain_of(chain.to_pandas().to_csv(), tmp_path)
    assert again.states == chain.states and again.matrix == pytest.approx(chain.matrix)


def test_rounded_chances_are_scaled_with_a_word(tmp_path):
    rows = [[0.333, 0.333, 0.333], [0, 0.5, 0.5], [0, 0, 1]]
    for make in (
        lambda: nb.Chain(rows),
        lambda: chain_of("\n".join(str(r)[1:-1] for r in rows), tmp_path),
    ):
        with pytest.warns(UserWarning, match="add up to 0.999.*rounded"):
            assert float(make()[0, 1]) == pytest.approx(1 / 3)
    assert chain_of("1/3,2/3\n0,1", tmp_path)[0, 0] == Fraction(1, 3)


def test_sheets(tmp_path):
    book = workbook(A=[[1, 0], [0, 1]], B=[[0, 1], [1, 0]])
    with pytest.raises(ValueError, match="sheet='B'"):
        chain_of(book, tmp_path)
    assert chain_of(book, tmp_path, sheet="B")[0, 1] == 1
    with pytest.raises(ValueError, match="sheet= is for a file"):
        nb.Chain([[1]], sheet="B")


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("0.5,0.5\n0,x", "row 2: 'x' is not a chance"),
        ("0.5,0.5,0,0\n0,1,0,0", "2 rows of 4 chances"),
        (",a,b\na,1,0\nc,0,1", "the same states"),
        ("0.5,0.4\n0,1", "add up to 0.9, not 1"),
        ("hello", "no chances"),
    ],
)
def test_faults_are_named(text, message, tmp_path):
    with pytest.raises(ValueError, match=message):
        chain_of(text, tmp_path)
