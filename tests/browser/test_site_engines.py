"""A game, an experiment and a question on the site, in Firefox and in WebKit, the iPad's engine."""

import os
import shutil
import subprocess
from contextlib import contextmanager
from glob import glob

import pytest
from selenium import webdriver
from selenium.common import WebDriverException
from selenium.webdriver.common.by import By
from selenium.webdriver.support.wait import WebDriverWait

from tests.browser.hosting import Host
from tests.browser.lab import PATIENCE_MS
from tests.browser.sites import PATH, ROOT, SHOTS

#: `tests/run.py` puts geckodriver here.
DRIVERS = ROOT / ".venv" / "drivers" / "bin"


def program(*names):
    path = os.pathsep.join([os.environ["PATH"], str(DRIVERS)])
    found = next(filter(None, (shutil.which(name, path=path) for name in names)), None)
    assert found, f"There is no {names[0]}. `python3 tests/run.py` installs it."
    return found


@contextmanager
def firefox():
    options = webdriver.FirefoxOptions()
    options.binary_location = program("firefox-esr", "firefox")
    options.add_argument("-headless")
    options.set_preference("network.dns.disabled", True)  # It has no business with any name.
    options.set_preference("network.proxy.type", 0)
    options.set_preference("ui.prefersReducedMotion", 1)
    with webdriver.Firefox(options, webdriver.FirefoxService(program("geckodriver"))) as driver:
        yield driver


@contextmanager
def webkit():
    command = [
        program("Xvfb"),
        "-displayfd",
        "1",
        "-nolisten",
        "tcp",
        "-screen",
        "0",
        "1400x900x24",
    ]
    with subprocess.Popen(command, stdout=subprocess.PIPE, stderr=subprocess.DEVNULL) as screen:
        try:
            env = os.environ | {"DISPLAY": f":{int(screen.stdout.readline())}"}
            options = webdriver.WebKitGTKOptions()
            options.binary_location = program(
                "MiniBrowser", *glob("/usr/lib/*/webkit*/MiniBrowser")
            )
            options.add_argument("--automation")
            service = webdriver.WebKitGTKService(program("WebKitWebDriver"), env=env)
            with webdriver.WebKitGTK(options=options, service=service) as driver:
                yield driver
        finally:
            screen.terminate()


class Page:
    """Finds things afresh until they are there, as widgets redraw themselves."""

    def __init__(self, driver, host: Host):
        self.driver, self.host = driver, host
        self.wait = WebDriverWait(driver, PATIENCE_MS / 1000, 0.2, [WebDriverException])

    def follow(self, title):
        self.driver.get(self.host.url(PATH))
        self.click(title, By.PARTIAL_LINK_TEXT)
        self.find("html[data-python=ready] .nbgames")

    def find(self, selector):
        return self.wait.until(lambda _: self.driver.find_element(By.CSS_SELECTOR, selector))

    def click(self, selector, by=By.CSS_SELECTOR):
        self.wait.until(lambda _: self.driver.find_element(by, selector).click() or True)

    def press(self, name):
        named = f"starts-with(normalize-space(), '{name}') or starts-with(@aria-label, '{name}')"
        self.click(f"//button[({named}) and not(@aria-disabled='true')]", By.XPATH)

    def expect(self, words):
        self.wait.until(lambda _: words in self.find("main").text, f"{words!r} did not show")


@pytest.mark.parametrize("engine", [firefox, webkit])
def test_a_game_an_experiment_and_a_question(host, engine):
    with engine() as driver:
        driver.set_window_size(1366, 800)
        page = Page(driver, host)

        def shoot(name):
            driver.save_screenshot(SHOTS / f"site-{engine.__name__}-{name}.png")

        try:
            page.follow("Tic-tac-toe")

            def is_over(_):
                for move in driver.find_elements(By.CSS_SELECTOR, "[data-move]")[:1]:
                    move.click()
                return driver.find_elements(By.CSS_SELECTOR, ".nbg-ended")

            page.wait.until(is_over)
            shoot("game")

            page.follow("Experiment")
            page.press("Run 1,000,000")
            page.expect("1,000,000 rolls so far")
            shoot("experiment")

            page.follow("Sixes")
            page.find(".nbgames input").send_keys("91/216")
            page.press("Check")
            page.expect("Right!")
            page.expect("Kept")
            page.follow("Sixes")
            page.press("Take up")
            page.expect("Right!")
        finally:
            shoot("last")
