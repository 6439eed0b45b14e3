"""A designer at the page, in a real browser."""

from playwright.sync_api import expect

from tests.workbench.desk import FEE

expect.set_options(timeout=120_000)


class Visit:
    """Any console message, dialog or request for another address fails the test."""

    def __init__(self, browser):
        self.page, self.trouble, self.home = browser.new_page(reduced_motion="reduce"), [], ""
        self.page.set_default_timeout(120_000)
        for event in "console", "pageerror", "dialog":
            self.page.on(event, lambda cause: self.trouble.append(cause))
        self.page.on("request", self._note)

    def _note(self, request):
        if not request.url.startswith((self.home, "data:")):
            self.trouble.append(request.url)

    def open(self, address):
        self.home = address.partition("?")[0]
        self.page.goto(address)


def go_to(page, tab):
    page.locator(".tabs").get_by_role("button", name=tab, exact=True).click()


def cell(page, key=FEE):
    return page.locator(f'.cell input[data-key="{key}"]:visible')


def enter(field, text):
    field.fill(text)
    field.press("Enter")
