from axe_playwright_python.sync_playwright import Axe

CONTRAST = "() => axe.run({runOnly: ['color-contrast'], resultTypes: ['violations']})"


def violations(page):
    """What axe finds wrong with the page as it stands. Only its colours differ in the dark."""
    page.emulate_media(color_scheme="light", reduced_motion="reduce")
    light = Axe().run(page).response
    page.emulate_media(color_scheme="dark")
    return [
        f"{scheme}, {fault['id']}: {node['html'][:120]}"
        for scheme, results in (("light", light), ("dark", page.evaluate(CONTRAST)))
        for fault in results["violations"]
        for node in fault["nodes"]
    ]
