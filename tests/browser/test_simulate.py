from playwright.sync_api import expect


def test_a_long_run_shows_progress_and_an_interrupt_keeps_its_games(lab):
    lab.load(["sim = nb.simulate(nb.SnakesAndLadders(), games=1e10, seed=1)\nsim"])
    lab.page.evaluate("() => { jupyterapp.commands.execute('notebook:run-all-cells'); }")
    output = lab.page.locator(".jp-OutputArea")
    output.get_by_text("of 10,000,000,000 games").wait_for()
    expect(output.get_by_role("progressbar")).to_be_visible()

    lab.command("notebook:interrupt-kernel")
    output.get_by_text("Interrupted after").wait_for()
    expect(output.get_by_role("progressbar")).to_have_count(0)
    expect(output.get_by_role("row", name="Red wins")).to_be_visible()
    expect(output.get_by_role("img")).to_be_visible()
    assert lab.value("sum(sim.wins) == sim.games > 0")


def test_the_longest_game_opens_on_a_table(lab):
    table = lab.run("sim = nb.simulate(nb.TicTacToe(), games=20, seed=1)\nsim.replay('longest')")
    expect(table.get_by_role("status").first).to_be_visible()
