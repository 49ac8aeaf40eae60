"""The trait builder and the pickers, on a narrow phone."""

from playwright.sync_api import expect

NARROW = {"viewport": {"width": 360, "height": 640}, "has_touch": True, "is_mobile": True}


def test_a_trait_a_technique_and_a_form_are_built_from_choices(seats, visit):
    page = visit(seats[0].link, **NARROW)
    page.locator("#new-character").dispatch_event("click")
    editor = page.locator("#editor")

    def press(name):
        editor.get_by_role("button", name=name).first.click()

    editor.get_by_label("Name", exact=True).fill("Yam")
    editor.get_by_label("Power Level", exact=True).fill("9")

    press("Add a trait")
    press("Blank trait")
    trait = editor.locator(".built", has_text="New trait")
    trait.get_by_role("group", name="When").get_by_role("combobox").first.select_option(
        "turn-start"
    )
    trait.get_by_label("Add an effect").select_option("heal")
    page.keyboard.type("3")
    expect(trait.locator(".reads")).to_have_text("At the start of your turn: regain 3 Life.")
    # No attack is under way then, so there is none to test.
    expect(trait.get_by_label("Add a test").locator("[value=foundation]")).to_have_count(0)
    press("Try it")
    expect(trait.locator("mark").last).to_contain_text("Yam regains 3 Life")

    press("Add a technique")
    technique = editor.locator(".built", has_text="New technique")
    press("Choose Profile")
    page.keyboard.type("beam")
    technique.get_by_role("button", name="Beam").first.click()
    expect(technique.locator("summary .cost")).to_have_text("16 Ki")

    press("Add a form")
    form = editor.locator(".built", has_text="New form")
    form.get_by_label("Kind", exact=True).select_option("form")
    form.get_by_role("button", name="Add a trait").click()
    press("Always on")
    form.get_by_role("button", name="Try it").click()
    expect(form.get_by_role("cell", name="Soak")).to_be_visible()
    assert page.locator("#editor-sheet").evaluate("it => it.scrollWidth <= it.clientWidth")


def test_a_press_straight_after_typing_a_name_acts_on_the_renamed_thing(seats, visit):
    page = visit(seats[0].link)
    page.locator("#new-character").dispatch_event("click")
    editor = page.locator("#editor")
    editor.get_by_label("Name", exact=True).fill("Yam")
    for name in ("New technique", "New technique 2"):
        editor.get_by_role("button", name="Add a technique").first.click()
        expect(editor.get_by_label(name, exact=True).locator(".cost")).to_have_text("0 Ki")

    def rename_and_press(old, new, label):
        card = editor.get_by_label(old, exact=True)
        card.get_by_label("Technique name").fill(new)
        card.get_by_role("button", name=label).first.click()
        return editor.get_by_label(new, exact=True)

    card = rename_and_press("New technique 2", "Big Bang", "Choose Profile")
    expect(card.get_by_label("Search Profile")).to_be_visible()

    # A number goes to the head of its table. The list that is open goes with it.
    card = rename_and_press("Big Bang", "17", "Beam")
    expect(editor.locator(".built > summary > strong")).to_have_text(["17", "New technique"])
    expect(card.get_by_label("Remove Beam")).to_be_visible()

    # A name this long wraps the card's heading, which moves all that is under it.
    card = rename_and_press("17", "W" * 80, "Change Profile")
    expect(card.get_by_label("Search Profile")).to_be_visible()
