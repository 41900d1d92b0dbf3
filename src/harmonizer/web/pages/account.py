"""`/account`: one's own password and API tokens."""

from functools import partial

from starlette.concurrency import run_in_threadpool

from harmonizer.accounts.credentials import LABEL_LENGTH, NewToken, Token
from harmonizer.accounts.passwords import SHORTEST
from harmonizer.web.pages.frame import Frame
from harmonizer.web.pages.widgets import Live, ago, button, div, field, form, modal, span, table, tag

ABOUT_ROLES = {
    "curator": "Uploads, and edits their own and shared jobs",
    "reviewer": "Reads, downloads and signs off every job",
    "admin": "Edits and signs off every job, and manages users, schemas and learned answers",
}


async def account_page(frame: Frame) -> None:
    frame.title("Account")
    user = await run_in_threadpool(frame.service.account().user)
    with div("row baseline"):
        tag("h1", "", user.name)
        span("pill", user.role)
        span("quiet", ABOUT_ROLES[user.role])
    with div("halves top-aligned"):
        tokens = Tokens(frame)
        _draw_password_form(frame)
    await tokens.refresh()


def new_password_field(label: str) -> None:
    with field(label, f"At least {SHORTEST} characters"):
        tag("input", "input", name="password", type="password", autocomplete="new-password", required=True)


def _draw_password_form(frame: Frame) -> None:
    async def change(values: dict[str, str]) -> None:
        error.text = ""
        if values["password"] != values["again"]:
            error.text = "The two new passwords differ."
        else:
            account = frame.service.account()
            work = partial(account.change_password, values["current"], values["password"])
            # The session ends with the change, so the page must not reload to a bare login form first.
            frame.client.run_javascript("window.leaving = true")
            await frame.attempt(work, error.set_text)
            frame.client.run_javascript(
                "window.leaving = undefined" if error.text else "location = '/login?changed=true'"
            )

    with form(change, "card stack"):
        tag("h2", "", "Password")
        with field("Current password"):
            tag("input", "input", name="current", type="password", autocomplete="current-password")
        new_password_field("New password")
        with field("The new password again"):
            tag("input", "input", name="again", type="password", autocomplete="new-password")
        error = div("notice bad", role="alert")
        with div("row"):
            tag("button", "btn", "Change password")
            span("hint", "This logs you out everywhere, and revokes your tokens.")


class Tokens:
    def __init__(self, frame: Frame) -> None:
        self.frame, self.account = frame, frame.service.account()
        with div("card stack"):
            tag("h2", "", "API tokens")
            div("quiet", "A token lets a script do whatever you can, until you revoke it.")
            self.list = Live(div())
            with form(self._create, "row nowrap"):
                about = {"aria_label": "What it is for", "placeholder": "What it is for"}
                tag("input", "input grow", name="label", maxlength=LABEL_LENGTH, required=True, **about)
                tag("button", "btn primary", "New token")

    async def refresh(self) -> None:
        tokens = await self.frame.attempt(self.account.tokens) or []
        self.list.show(tokens, partial(self._draw, tokens))

    def _draw(self, tokens: list[Token]) -> None:
        if not tokens:
            return
        with table("For", "Made", ""):
            for token in tokens:
                with tag("tr"):
                    tag("td", "strong", token.label)
                    tag("td", "quiet nowrap", ago(token.created_at))
                    with tag("td", "end"):
                        button("Revoke", partial(self._revoke, token), aria_label=f"Revoke {token.label}")

    async def _create(self, values: dict[str, str]) -> None:
        if token := await self.frame.attempt(partial(self.account.new_token, values["label"])):
            _show_secret(token)
        await self.refresh()

    async def _revoke(self, token: Token) -> None:
        await self.frame.attempt(partial(self.account.revoke, token.id))
        await self.refresh()


def _show_secret(token: NewToken) -> None:
    _, body = modal(f"Token for {token.label}", "narrow")
    with body:
        tag("p", "", "Copy it now. It is not shown again.")
        tag("code", "secret", token.secret)
        div("hint", "Send it as the header Authorization: Bearer TOKEN")
