"""The lab widgets' work through a re-run, a reload and a killed kernel, on a slow processor."""

from playwright.sync_api import expect

from nbgames.classroom import share

CELLS = [
    "import nbgames as nb; e = nb.Experiment('die', real=True, share=True); e",
    "seeded = nb.Experiment('two dice', seed=4); seeded",
    "nb.MysteryDie()",
    "nb.ManySamples(samples=0)",
    "nb.Matchboxes()",
    "nb.Tree(nb.Die.coin(), 2)",
]


def press(widget, name):
    widget.get_by_role("button", name=name, exact=True).click()


def test_a_lesson_s_work_survives(lab):
    lab.load(CELLS)
    lab.command("docmanager:save")
    lab.command("notebook:run-all-cells")
    expect(lab.widgets).to_have_count(len(CELLS))
    real, seeded, mystery, samples, machine, tree = lab.widgets.all()
    with lab.throttled(4):
        real.get_by_label("Your name").fill("Ada")
        for face in "662":
            press(real, face)
        press(seeded, "Run 100 rolls")
        press(mystery, "Roll 100")
        press(mystery, "It is fair")
        press(samples, "Take 1 sample")
        press(machine, "1 game")
        tree.get_by_label("Paths to add up").select_option("both the same")
        words = ["3 rolls", "100 rolls", ", it is ", "1 sample", "Game 1:", "both the same"]
        for widget, text in zip(lab.widgets.all(), words, strict=True):
            expect(widget.get_by_role("status")).to_contain_text(text)
        code, verdict = real.get_by_label("Share code"), mystery.get_by_role("status").inner_text()
        first = code.input_value()
        assert share.decode(first).name == "Ada"

        def all_is_back():
            expect(code).to_have_value(first)
            expect(seeded.get_by_role("status")).to_contain_text("100 rolls")
            expect(mystery.get_by_role("status")).to_have_text(verdict)
            expect(samples.get_by_role("status")).to_contain_text("1 sample")
            expect(machine).to_contain_text("Its 1 game")
            expect(tree.get_by_role("status")).to_contain_text("both the same")

    lab.reload(save=False)
    with lab.throttled(4):
        lab.command("notebook:run-all-cells")
        all_is_back()
    lab.kill_kernel()
    with lab.throttled(4):
        lab.command("notebook:run-all-cells")
        expect(lab.widgets).to_have_count(len(CELLS))
        expect(real.get_by_role("status")).to_contain_text("Add real results")
        real.get_by_role("button", name="Take up Ada").first.click()
        all_is_back()
        press(real, "Undo")
        expect(real.get_by_role("status")).to_contain_text("2 rolls")
        press(seeded, "Run 100 rolls")
        expect(seeded.get_by_role("status")).to_contain_text("200 rolls")
    assert share.decode(code.input_value()).run == share.decode(first).run
    assert lab.value("seeded.results == nb.Experiment('two dice', seed=4).run(200).results")
    # JupyterLab logs the death of its kernel.
    lab.errors[:] = [error for error in lab.errors if "nbgames" in error]
