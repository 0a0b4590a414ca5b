"""What teachers and students do in Chromium."""

PASSWORD = "correct horse battery"


def file(name, data):
    return {"name": name, "mimeType": "application/octet-stream", "buffer": data}


def press(page, name):
    page.get_by_role("button", name=name).click()


def follow(page, *names):
    for name in names:
        page.get_by_role("main").get_by_role("link", name=name, exact=True).first.click()


def saved(page, link, folder):
    with page.expect_download() as started:
        link.click()
    path = folder / started.value.suggested_filename
    started.value.save_as(path)
    return path


def sign_in(page, url, account):
    page.goto(f"{url}/accounts/login/?next=/competitions/")
    page.locator("[name=login]").fill(account.username)
    page.locator("[name=password]").fill(account.password)
    page.locator("[name=password]").press("Enter")


def enter(page, url, username, code, source):
    page.context.clear_cookies()
    page.goto(f"{url}/competitions/join/?code={code}")
    page.get_by_role("main").locator("a[href*=signup]").click()
    page.wait_for_url("**/signup/**")
    page.locator("[name=username]").fill(username)
    for box in page.locator("[type=password]").all():
        box.fill(PASSWORD)
    page.locator("[type=password]").last.press("Enter")
    press(page, "Join")
    follow(page, "Upload a file")
    page.locator("[type=file]").set_input_files(file("bot.py", source.encode()))
    page.locator("main [name=name]").fill("entry")
    press(page, "Submit")
    page.wait_for_url("**/bots/**")
