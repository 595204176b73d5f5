import random
import re
from fractions import Fraction
from xml.etree import ElementTree

import pytest
from matplotlib import pyplot
from matplotlib.axes import Axes

from nbgames import Bag, Die, Distribution
from nbgames.drawing.charts.axes import Scale, log_ticks, nice_top, ticks
from nbgames.drawing.charts.bars import Bars, distribution_chart
from nbgames.drawing.charts.bins import bins_for
from nbgames.drawing.charts.lines import Band, Line, line_chart
from nbgames.drawing.charts.mpl import plot_line

pyplot.switch_backend("agg")
D6 = Die(6)
HOSTILE = '<script>alert("$x^$")</script>'
ALL_SORTS = {
    "die": D6,
    "one face": Die(1),
    "words": Die([HOSTILE, "x" * 500, 3]),
    "pairs": D6.pair(),
    "many names": D6.repeat(4),
    "bag": Bag({"red": 3, "blue": 2, "green": 1}).draw(2),
    "wide": 100 @ D6,
    "sparse": Die([1, 10, 10**9]),
    "negative": D6 - Die(200),
    "fractions": D6 / D6,
    "many fractions": Die(20) / Die(20),
    "true or false": D6.map(lambda x: x > 4),
    "waiting": D6.until(6),
    "certain wait": Die(1).until(1),
    "data": (D6 + D6).sample(50, seed=1),
    "one result": Distribution.from_counts([4]),
    "no results": Distribution.from_counts({}),
    "only zeros": Distribution.from_counts({}, outcomes=["up", "down"]),
    "computed": Distribution({n: 0.01 * 0.99 ** (n - 1) for n in range(1, 3000)}, mean=100.0),
}


@pytest.fixture(autouse=True)
def close_figures():
    yield
    pyplot.close("all")


def bar_heights(chart):
    group = ElementTree.fromstring(chart).find(".//*[@class='nbg-bars']")
    return [float(bar.get("height")) for bar in group]


@pytest.mark.parametrize("name", ALL_SORTS)
def test_every_distribution_shows_itself(name):
    distribution = ALL_SORTS[name]
    html = distribution._repr_html_()
    assert ElementTree.fromstring(html).find(".//table") is not None
    assert "<script" not in html and not re.search(r"\bnan\b", html) and len(html) < 40_000
    assert len(str(distribution).splitlines()) <= 43
    axes = distribution.plot()
    axes.figure.canvas.draw()
    assert isinstance(axes, Axes) and axes.get_xlabel() and axes.get_ylabel()
    if distribution.kind != "observed":
        assert sum(bar.get_height() for bar in axes.patches) == pytest.approx(1)


def test_bars_are_in_proportion_and_a_rare_one_still_shows():
    heights = bar_heights(distribution_chart(D6 + D6))
    assert [round(h / heights[0]) for h in heights] == [1, 2, 3, 4, 5, 6, 5, 4, 3, 2, 1]
    assert bar_heights(Bars(labels="abc", values=[1, 1e-9, 0]).svg("t"))[1:] == [1.5, 0]


def test_bins_lose_nothing_and_say_what_they_hold():
    chooser = random.Random(1)
    for _ in range(60):
        start, spread = chooser.randint(-50, 500), chooser.choice([3, 30, 300])
        results = [start + int(chooser.expovariate(1 / spread)) for _ in range(1500)]
        data = Distribution.from_counts(results)
        bins = bins_for(data)
        assert len(bins) <= 61
        for label, count in zip(bins.labels(), bins.gather(data.counts), strict=True):
            ends = [int(n) for n in re.findall(r"-?\d+", label)]
            low = -(10**9) if label.startswith("up to") else ends[0]
            high = 10**9 if label.endswith("or more") else ends[-1]
            assert count == sum(low <= x <= high for x in results), label


def test_the_last_bar_of_a_wait_holds_all_the_rest():
    bins = bins_for(D6.until(6))
    assert (
        bins.labels()[-1] == "36 or more" and bins.chances(D6.until(6))[-1] == Fraction(5, 6) ** 35
    )


def test_grouping_does_not_invent_bumps():
    falling = (D6 + D6).until(12)
    chances = bins_for(falling).chances(falling)[:-1]
    assert chances == sorted(chances, reverse=True)
    evens = 2 * Die(140)
    assert len(set(bins_for(evens).chances(evens)[1:-1])) == 1


def test_axes():
    assert ticks(0, 0.2, percent=True)[-2:] == [(pytest.approx(0.15), "15%"), (0.2, "20%")]
    assert " ".join(text for _, text in log_ticks(1, 10**6)) == "1 10 100 1,000 10k 100k 1M"
    assert (nice_top(0.17), nice_top(43)) == (0.2, 50)
    assert Scale(1, 100, 0, 10, log=True)(10) == 5 and Scale(0, 1, 100, 0).value_at(25) == 0.75


def test_a_line_chart_has_its_words():
    band = Band([(1, 0, 1), (100, 0.4, 0.6)], "Funnel")
    chart = line_chart("Title", [Line([(1, 1), (100, 0.5)], HOSTILE)], band=band, log_x=True)
    root = ElementTree.fromstring(chart)
    assert root.get("aria-label") == "Title" and {HOSTILE, "Funnel", "10"} <= set(root.itertext())


def test_plots_share_axes_and_draw_the_theory():
    _, axes = pyplot.subplots()
    assert D6.sample(60, seed=1).plot(theory=D6, ax=axes) is axes
    assert list(axes.lines[-1].get_ydata()) == [1 / 6] * 6
    assert plot_line([(1, 1), (10, 0.4)], level=0.5, log_x=True).get_xscale() == "log"
