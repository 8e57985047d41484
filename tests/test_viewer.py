"""The pages, in headless Chromium."""

import os
import shutil
import subprocess
import sys

import made_up
import pytest
from made_up import CONTRAST, parsed, read_lines
from selenium import webdriver
from selenium.webdriver import ActionChains, Keys
from selenium.webdriver.support.wait import WebDriverWait

from discparse import Parse
from discparse.viewer.page import parse_page

CSS = "css selector"


@pytest.fixture(scope="module")
def browser():
    if not (shutil.which("chromium") and shutil.which("chromedriver")):
        pytest.skip("needs chromium and chromedriver on the PATH")
    options = webdriver.ChromeOptions()
    options.binary_location = shutil.which("chromium")
    for flag in ("headless", "disable-gpu", "disable-background-networking", "disable-component-update"):
        options.add_argument(f"--{flag}")
    if hasattr(os, "geteuid") and os.geteuid() == 0:
        options.add_argument("--no-sandbox")  # Chromium does not start as root without it.
    options.add_argument("--window-size=1200,800")
    with webdriver.Chrome(options, webdriver.ChromeService(shutil.which("chromedriver"))) as driver:
        yield driver


@pytest.fixture
def show(browser, tmp_path):
    def show(page):
        (tmp_path / "page.html").write_text(page, encoding="utf-8")
        browser.get((tmp_path / "page.html").as_uri())

    yield show
    assert [entry["message"] for entry in browser.get_log("browser")] == []


def text(browser, selector):
    return "".join(element.get_attribute("textContent") for element in browser.find_elements(CSS, selector))


def test_pointing_lights_both_arguments(browser, show):
    show(parse_page([parsed()]))
    assert text(browser, "main p") == parsed().text
    ActionChains(browser).move_to_element(browser.find_element(CSS, "main .connective")).perform()
    assert (text(browser, "main .one"), text(browser, "main .two")) == ("We left", "it rained")
    assert "confidence 90%" in text(browser, "#detail")


def test_the_keyboard_reaches_every_relation(browser, show):
    show(parse_page([parsed()]))
    ActionChains(browser).send_keys(Keys.TAB, Keys.TAB).perform()
    assert (text(browser, "main .one"), text(browser, "main .two")) == ("We left because it rained", "Nobody minded")
    ActionChains(browser).send_keys(Keys.ESCAPE).perform()
    assert text(browser, "main .two") == ""


def test_filters(browser, show):
    show(parse_page([parsed(id="a"), parsed(id="b")]))
    for selector, shown in ((f'[value="{CONTRAST}"]', 2), ('option[value="1"]', 1), ('[value="Explicit"]', 0)):
        browser.find_element(CSS, selector).click()
        assert text(browser, "#count") == f"{shown} of 4 relations shown"
    show(parse_page([parsed()]))
    browser.find_element(CSS, "[type=range]").send_keys(Keys.RIGHT * 10)
    assert text(browser, "#count") == "1 of 2 relations shown"


def test_markup_stays_text(browser, show):
    markup = "</script><img src=x onerror=alert(1)> &amp; <!-- {{ 1 }}"
    show(parse_page([parsed(markup, id=markup)]))
    browser.find_element(CSS, "main .connective").click()
    assert text(browser, "main .one") == text(browser, "main h1") == markup
    assert not browser.find_elements(CSS, "img")


def test_a_notebook_shows_the_page(browser, show):
    show(Parse.of(parsed('"Quoted" & more'))._repr_html_())
    browser.switch_to.frame(0)
    assert text(browser, "#count") == "2 of 2 relations shown"
    browser.switch_to.default_content()


def test_the_comparison_with_gold(browser, show, run, tmp_path):
    gold = made_up.corpus(tmp_path / "data", ["Ann"]) / "relations.json"
    right, wrong, *_ = read_lines(gold.read_text())
    system = made_up.write_lines(tmp_path / "system.json", [right, wrong | {"Sense": ["EntRel"]}])
    run("score", gold, system, "--html", tmp_path / "compared.html")
    show((tmp_path / "compared.html").read_text(encoding="utf-8"))
    assert [len(browser.find_elements(CSS, f"main .{verdict}")) for verdict in ("right", "wrong", "missed")] == [
        1,
        1,
        7,
    ]
    browser.find_element(CSS, "main .wrong").click()
    assert f"its sense is {CONTRAST}" in text(browser, "#detail")


def test_serve(browser, tmp_path):
    (tmp_path / "note.txt").write_text("It broke when I sat on it.", encoding="utf-16")
    command = [sys.executable, "-m", "discparse", "serve", "--port", "0"]
    with subprocess.Popen(command, stderr=subprocess.PIPE, text=True) as server:
        try:
            address = server.stderr.readline().split()[2]
            assert address.startswith("http://127.0.0.1:")
            browser.get(address)
            browser.find_element(CSS, "textarea").send_keys(
                "We left because it rained.", Keys.TAB, Keys.TAB, Keys.ENTER
            )
            assert WebDriverWait(browser, 30).until(lambda _: text(browser, "main .connective")) == "because"
            browser.get(address)
            browser.find_element(CSS, "[type=file]").send_keys(str(tmp_path / "note.txt"))
            assert WebDriverWait(browser, 30).until(lambda _: text(browser, "main .connective")) == "when"
        finally:
            server.terminate()
