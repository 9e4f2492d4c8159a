"""Tells a login from the bot badge that a converter glued to it: `lintwrenBotcommented`."""

from prscrape.classify.page_text import PageText
from prscrape.classify.values import Account
from prscrape.classify.wording import BOT_BADGES

_WELL_KNOWN_APPS = frozenset((
    "Copilot", "codecov", "coderabbitai", "dependabot", "gemini-code-assist", "github-actions", "mergify",
    "netlify", "renovate", "sonarqubecloud", "stale", "vercel",
))  # fmt: skip
_PART_OF_A_LOGIN = ("-bot", "_bot", "-Bot", "-AI", "robot")


def without_badge_before_a_space(page: PageText, account: Account) -> Account:
    """Split the badge off a login as in `lintwrenBot commented`, if the rest is known to be an app.

    The whole reads like an ordinary login, so this needs the app's avatar on the page or a well-known name.
    """
    login = account.login[: -len("bot")]
    is_known = login in _WELL_KNOWN_APPS or not page.distinct_lines.isdisjoint((f"@{login}", f"{login}[bot]"))
    if not is_known or account.href or account.has_bot_badge or f"@{account.login}" in page.distinct_lines:
        return account
    return Account(login, has_bot_badge=True, href="")


def without_glued_badge(page: PageText, account: Account) -> Account | None:
    """Split the badge off a login as in `lintwrenBotcommented`, or return None if that is uncertain.

    People's logins end in `bot` too, so the rest of the page decides.
    """
    glued = account.login
    badge = next((badge for badge in BOT_BADGES if glued.endswith(badge) and glued != badge), None)
    if badge is None or account.has_bot_badge or account.href or glued in page.distinct_lines:
        return account
    login = glued.removesuffix(badge)
    is_known = login in _WELL_KNOWN_APPS or login in page.distinct_lines or login.endswith("bot")
    if is_known or (badge == "Bot" and login.islower() and not login.endswith("-")):  # as an app's name is
        return Account(login, has_bot_badge=True, href="")
    return account if badge != "bot" or glued.endswith(_PART_OF_A_LOGIN) else None
