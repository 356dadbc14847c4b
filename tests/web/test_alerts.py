import pytest
from playwright.async_api import expect

from tests.support.gateway import PASSPHRASE
from tests.web.scenes import edit_rules, locked, paired

pytestmark = pytest.mark.aio


async def test_loosened_rules_are_shown_until_the_passphrase_dismisses_them(page, gateway):
    warning = page.page.get_by_role("alert").filter(has_text="loosened by hand")
    await paired(page, gateway)
    await edit_rules(gateway, "rules: []\nmask_codes: false")
    await expect(warning).to_contain_text("one-time codes are no longer masked")
    await expect(warning).to_be_in_viewport(ratio=0.99)

    await page.press("Dismiss")
    await page.enter("not the passphrase", page.sheet)
    await expect(page.sheet.get_by_role("alert")).to_contain_text("Wrong passphrase")
    await edit_rules(gateway, "rules: []\nmask_codes: false\npasswords_on_virtual_phones: true")
    await page.enter(PASSPHRASE, page.sheet)

    # The one that came meanwhile was not in the sheet, so it stays.
    await expect(locked(page)).to_be_hidden()
    await expect(warning.get_by_role("listitem")).to_contain_text(["may type passwords"])
    await expect(warning).not_to_contain_text("masked")
    await page.press("Dismiss")
    await page.enter(PASSPHRASE, page.sheet)
    await expect(warning).to_have_count(0)


async def test_a_broken_rules_file_is_shown_until_it_is_fixed(page, gateway):
    problems = page.page.get_by_role("group", name="Problems")
    await paired(page, gateway)

    await edit_rules(gateway, "rules: []\npreset: <b>strict</b>")
    await expect(problems).to_contain_text("rules.yaml")
    await expect(problems).to_contain_text("<b>strict</b>")

    await edit_rules(gateway, "rules: []\npreset: payments")
    await expect(problems).to_be_empty()
