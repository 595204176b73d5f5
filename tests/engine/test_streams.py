from collections import Counter

import pytest

from nbgames.engine.streams import BOTS, DICE, Stream, checked_seed


def test_the_generator_is_splitmix64():
    stream = Stream(1234567)
    assert [stream.word(), stream.word()] == [6457827717110365317, 3203168211198807973]


def test_a_seeds_dice_never_change():
    stream = Stream.of(1, 0, DICE)
    assert [stream.below(6) + 1 for _ in range(12)] == [3, 3, 4, 5, 2, 1, 5, 3, 6, 6, 6, 5]


def test_each_seed_game_and_purpose_has_its_own_stream():
    streams = [Stream.of(s, g, p) for s in range(20) for g in range(20) for p in (DICE, BOTS)]
    words = [stream.word() for stream in streams for _ in range(20)]
    assert len(set(words)) == len(words)


@pytest.mark.parametrize("count", [3 * 2**30, 3 * 2**70])
def test_there_is_no_modulo_bias(count):
    # Without rejection, one remainder by 3, or the lowest third, would come up half the time.
    stream = Stream(7)
    drawn = [stream.below(count) for _ in range(6000)]
    for classes in (Counter(n % 3 for n in drawn), Counter(3 * n // count for n in drawn)):
        assert all(abs(classes[k] - 2000) < 150 for k in range(3))


def test_seeds():
    assert checked_seed(None) != checked_seed(None)
    assert checked_seed(0) == 0
    with pytest.raises(ValueError, match="whole number"):
        checked_seed(-1)
