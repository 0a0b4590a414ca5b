"""What a phone's screen holds."""

PHONE = {"width": 390, "height": 720}
_PARTS = (
    ".rp-mat, [data-piece], .rp-caption, .rp-controls, .rp-choices, [data-action]:first-of-type"
)
_OFF_SCREEN = """async (table, parts) => {
    for (let frames = 3; frames; frames--) await new Promise(requestAnimationFrame);
    const off = [...table.querySelectorAll(parts)].filter(part => {
        const { top, bottom, left, right } = part.getBoundingClientRect();
        return top < -1 || left < -1 || bottom > innerHeight + 1 || right > innerWidth + 1;
    });
    return off.map(part => part.dataset.piece ?? part.textContent);
}"""


def expect_all_on_screen(page):
    """Every mat and piece, the caption and the buttons, as the page stands."""
    page.locator(".rp-cloth").wait_for()
    off_screen = page.locator(".rp-main").evaluate(_OFF_SCREEN, _PARTS)
    assert not off_screen, off_screen
    assert page.evaluate("document.documentElement.scrollWidth <= innerWidth")


def scale(page):
    """Pixels to a unit of the drawing."""
    return page.locator(".rp-cloth > svg").evaluate("canvas => canvas.getScreenCTM().a")
