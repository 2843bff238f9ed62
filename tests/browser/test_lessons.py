"""A student at work in JupyterLab."""

from pathlib import Path

from playwright.sync_api import expect

NOTEBOOKS = Path(__file__).parents[2] / "notebooks"
PATIENT = {"timeout": 30_000}


def drag(page, handle, place):
    """Drag a slider's handle with the mouse, to a place from 0 to 1 on its track."""
    handle.hover()
    track = handle.locator("xpath=ancestor::*[contains(@class, 'noUi-base')]").bounding_box()
    page.mouse.down()
    page.mouse.move(track["x"] + place * track["width"], track["y"], steps=5)
    page.mouse.up()


def says(exercise, words):
    expect(exercise.get_by_role("status")).to_contain_text(words, **PATIENT)


def test_a_lesson_is_solved_by_dragging_typing_and_choosing(notebook):
    page = notebook(NOTEBOOKS / "1-threshold.ipynb", wait=".it-exercise").page
    choice, typed, dragged = (page.locator(".it-exercise", has_text=f"1.{n} ") for n in (1, 5, 6))

    page.get_by_role("link", name="Start this lesson").click()
    expect(page.get_by_role("heading", level=1)).to_be_in_viewport(**PATIENT)

    choice.get_by_role("radio", name="Yes").check()
    page.keyboard.press("Enter")
    says(choice, "Not yet. Drag the slider")
    page.keyboard.press("ArrowDown")
    page.keyboard.press("Tab")
    page.keyboard.press("Space")
    says(choice, "Right.")

    box = typed.get_by_label("Your answer")
    for text, reply in (("100%", "That is its recall"), (" 0,4 ", "Right.")):
        box.clear()
        box.press_sequentially(text)
        box.press("Enter")
        says(typed, reply)

    handle = page.locator(".it-board").last.get_by_role("slider", name="Threshold", exact=True)
    for place, reply in ((0.6, "You need recall at least 90%"), (0.2, "Raise"), (0.365, "Right.")):
        drag(page, handle, place)
        dragged.get_by_role("button").click()
        says(dragged, reply)


def test_the_playground_and_a_teachers_text(notebook):
    markup = "<b id=bold>A & B</b>"
    cells = [
        "import ipythreshold as it\nplayground = it.Playground(size=50)\nplayground",
        f"it.Exercise.choice({markup!r}, 'b', {{{markup!r}: {markup!r}, 'b': ''}})",
    ]
    nb = notebook(cells, wait=".it-exercise")
    page, totals = nb.page, nb.page.locator(".it-totals")
    expect(totals).to_contain_text("of 50 flagged · 15 actually positive", **PATIENT)

    drag(page, page.get_by_role("slider", name="Sample size"), 1)
    expect(totals).to_contain_text("of 10,000 flagged · 3,000 actually positive", **PATIENT)
    page.get_by_role("slider", name="Prevalence").press("ArrowRight")
    page.keyboard.press("ArrowRight")
    expect(totals).to_contain_text("3,200 actually positive", **PATIENT)
    drag(page, page.get_by_role("slider", name="Separation"), 0)
    page.get_by_role("button", name="New sample").click()
    nb.wait_until("playground.random_state == 1 and playground.state.sweep.roc_auc() < 0.05")
    expect(totals).to_contain_text(f"{nb.value('playground.state.point.flagged'):,} of", **PATIENT)

    exercise = page.locator(".it-exercise")
    exercise.get_by_role("radio", name=markup).check()
    exercise.get_by_role("button").click()
    says(exercise, markup)
    expect(page.locator("#bold")).to_have_count(0)
