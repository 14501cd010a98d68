"""What a person does on a page."""

from axe_playwright_python.sync_playwright import Axe
from playwright.sync_api import expect


def button(scope, name):
    return scope.get_by_role("button", name=name, exact=True)


def tap(scope, *names):
    for name in names:
        button(scope, name).first.click()


def open_tab(page, name):
    page.get_by_role("navigation").get_by_role("button", name=name).click()


def dialog(page):
    return page.get_by_role("dialog")


def fill_in(page, fields, verb):
    """Complete the open dialog, and wait for it to be accepted."""
    for label, value in fields.items():
        control = dialog(page).get_by_label(label, exact=True).or_(dialog(page).locator(f'[name="{label}"]')).first
        is_list = control.evaluate("element => element.tagName") == "SELECT"
        control.select_option(value) if is_list else control.fill(str(value))
    tap(dialog(page), verb)
    expect(dialog(page)).to_be_hidden()


def press(page, target):
    """Reach an element with the Tab key alone, and press Enter on it."""
    expect(target).to_be_enabled()
    for _ in range(200):
        if target.evaluate("element => element === document.activeElement"):
            return page.keyboard.press("Enter")
        page.keyboard.press("Tab")
    raise AssertionError("The Tab key never reached it.")


def caught_up(page, seat):
    """Wait until the page shows the table's latest entry."""
    head = seat.get("/log", params={"limit": 1}).json()[-1]["entry"]
    expect(page.locator(".entries .entry small").last).to_contain_text(f"#{head} ")


def assert_usable(page):
    """No serious axe finding in light or dark, and nothing wider than the screen."""
    violations = Axe().run(page).response["violations"]
    # Only colours differ between light and dark.
    dark = page.evaluate("matchMedia('(prefers-color-scheme: dark)').matches")
    page.emulate_media(color_scheme="light" if dark else "dark")
    violations += page.evaluate("axe.run({runOnly: 'color-contrast'}).then(results => results.violations)")
    page.emulate_media(color_scheme="dark" if dark else "light")
    serious = [v for v in violations if v["impact"] in ("serious", "critical")]
    assert not [(v["id"], [node["html"] for node in v["nodes"]]) for v in serious]
    assert page.evaluate("document.documentElement.scrollWidth <= innerWidth")
