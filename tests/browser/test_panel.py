import pytest
from playwright.sync_api import expect


@pytest.fixture
def counter(lab):
    return lab.run("from tests.counter import Counter\ncounter = Counter()\ncounter")


def test_clicks_slices_and_sliders_reach_python(lab, counter):
    counter.get_by_role("button", name="Add", exact=True).click()
    counter.get_by_role("button", name="Add five slowly").click()
    expect(counter.get_by_role("status")).to_have_text("Count 6")
    counter.get_by_role("slider").fill("40")
    expect(counter.get_by_role("status")).to_have_text("Count 40")
    lab.assert_accessible()


def test_refused_text_stays_and_accepted_text_clears(counter):
    step = counter.get_by_label("Step")
    step.fill("two")
    step.press("Enter")
    expect(counter.get_by_role("alert")).to_contain_text("two")
    expect(step).to_have_value("two")
    step.fill("2")
    step.press("Enter")
    expect(counter.get_by_role("status")).to_have_text("Count 2")
    expect(step).to_have_value("")
    expect(step).to_be_focused()


def test_files_go_both_ways(lab, counter):
    file = {"name": "count.txt", "mimeType": "text/plain", "buffer": b"77"}
    counter.get_by_label("Open").set_input_files(file)
    expect(counter.get_by_role("status")).to_have_text("Count 77")
    with lab.page.expect_download() as download:
        counter.get_by_role("button", name="Save").click()
    assert download.value.path().read_text() == "77"


def keep_python_busy(lab, seconds):
    """Holds the widget's lock, since some kernels hear clicks while a cell runs."""
    lab.python(
        "import threading, time\n"
        "def hold():\n"
        f"    with counter._lock: time.sleep({seconds})\n"
        "threading.Thread(target=hold).start()"
    )


def test_what_is_typed_while_python_is_busy_all_arrives(lab, counter):
    keys = lab.page.keyboard
    counter.get_by_label("Row 1").focus()
    keep_python_busy(lab, 2)
    for word in ("ada", "bo", "cy"):
        keys.type(word)
        keys.press("Tab")
    keys.press("Shift+Tab")
    keys.press("End")
    keys.type("ri")
    expect(counter.get_by_label("Row 2")).to_have_value("BO")
    keys.type("l")
    keys.press("Tab")
    expect(counter.get_by_label("Row 3")).to_have_value("CYRIL")
    assert lab.value("counter.rows") == ["ADA", "BO", "CYRIL"]
    expect(counter.get_by_label("Row 4")).to_be_focused()

    counter.get_by_label("Step").focus()
    keep_python_busy(lab, 1)
    keys.type("1\n\n20\n300")
    expect(counter.get_by_role("status")).to_have_text("Count 21")
    expect(counter.get_by_label("Step")).to_have_value("300")


@pytest.mark.parametrize("clipboard", ["navigator.clipboard", "undefined"])
def test_a_quick_copy_has_the_name(lab, counter, clipboard):
    name = f"Ada{len(clipboard)}"
    lab.page.evaluate(
        f"Object.defineProperty(navigator, 'clipboard', {{value: {clipboard}, configurable: true}})"
    )
    keep_python_busy(lab, 1)
    counter.get_by_label("Name").fill(name)
    counter.get_by_role("button", name="Copy").click()
    expect(counter.locator("[data-copied]")).to_be_visible()
    counter.get_by_label("Step").press("Control+v")
    expect(counter.get_by_label("Step")).to_have_value(f"code-{name}")
    lab.page.evaluate("delete navigator.clipboard")


def test_an_error_stands_by_its_control_and_outlasts_a_quick_click(lab, counter):
    counter.evaluate("(root) => root.querySelector('.nbg-part-status').style.height = '1500px'")
    name, alert = counter.get_by_label("Name"), counter.get_by_role("alert")
    name.evaluate("(field) => field.scrollIntoView({block: 'center'})")
    name.fill("77")
    keep_python_busy(lab, 1)
    counter.get_by_role("button", name="Add", exact=True).click()
    expect(counter.get_by_role("status")).to_have_text("Count 1")
    expect(alert).to_contain_text("77 is not a name.")
    expect(alert).to_be_in_viewport(ratio=1)
    assert 30 < abs(alert.bounding_box()["y"] - name.bounding_box()["y"]) < 70
    name.press("Escape")
    expect(alert).to_be_empty()


def test_full_screen_enlarges_the_text_even_where_it_is_refused(lab, counter):
    lab.resize(1366, 768)
    button = counter.get_by_role("button", name="Full screen")
    for how in ("screen", "window"):
        button.click()
        expect(counter).to_have_attribute("data-full", how)
        assert counter.bounding_box() == {"x": 0, "y": 0, "width": 1366, "height": 768}
        assert counter.evaluate("(root) => parseFloat(getComputedStyle(root).fontSize)") >= 22
        button.click() if how == "screen" else lab.page.keyboard.press("Escape")
        expect(counter).to_have_css("font-size", "15px")
        counter.evaluate("(root) => { root.requestFullscreen = undefined; }")


def test_control_s_saves_and_half_typed_text_outlasts_a_reload_and_a_rerun(lab, counter):
    counter.get_by_label("Step").fill("12")
    with lab.page.expect_response(lambda r: r.request.method == "PUT" and ".ipynb" in r.url):
        counter.get_by_label("Step").press("Control+s")
    counter.get_by_label("Name").fill("Ad")
    lab.reload(save=False)
    expect(counter.get_by_label("Name")).to_have_value("Ad")
    counter = lab.rerun()
    expect(counter.get_by_label("Step")).to_have_value("12")
    counter.get_by_role("button", name="Add", exact=True).click()
    expect(counter.get_by_label("Code")).to_have_value("code-Ad")
    lab.python("with counter._changing(): counter._forget_typing()")
    expect(counter.get_by_label("Step")).to_have_value("")


def test_a_reopened_notebook_shows_its_questions_and_a_click_wakes_them(lab):
    lab.run("import nbgames as nb\nsheet = nb.Worksheet('waiting-for-a-six')", "sheet.show(1)")
    lab.command("docmanager:save")
    lab.restart_kernel()
    lab.reload(save=False)
    still = lab.page.locator(".jp-OutputArea-output")
    expect(still).to_contain_text("Question 1")
    expect(lab.widgets).to_have_count(0)
    lab.page.wait_for_timeout(2500)  # ipywidgets gives up after two seconds.
    expect(still).not_to_contain_text("model not found")
    still.get_by_role("button", name="Wake it").click()
    expect(lab.widgets.first).to_contain_text("Question 1")
    expect(lab.page.locator(".nbg-asleep")).to_have_count(0)
