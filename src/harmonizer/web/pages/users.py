"""The admin's list of users."""

from collections.abc import Callable
from functools import partial
from typing import cast

from harmonizer.accounts.users import ROLES, User
from harmonizer.database.accounts import Role
from harmonizer.web.pages.account import ABOUT_ROLES, new_password_field
from harmonizer.web.pages.frame import Frame
from harmonizer.web.pages.widgets import Live, button, confirm, div, field, form, modal, table, tag
from harmonizer.web.service.admin import Admin

Values = dict[str, str]


class UserList:
    def __init__(self, frame: Frame) -> None:
        self.frame = frame
        with div("row spread"):
            tag("h2", "", "Users")
            button("Add a user", self._offer_new, "btn primary")
        self.list = Live(div("card flush"))

    async def refresh(self) -> None:
        users = await self.frame.attempt(lambda: self.frame.service.admin().users()) or []
        # Always redraw, or a role that was refused would stay selected.
        self.list.show(object(), partial(self._draw, users))

    def _draw(self, users: list[User]) -> None:
        with table("Name", "Role", "", ""):
            for user in users:
                with tag("tr"):
                    tag("td", "strong", user.name)
                    with tag("td"), form(partial(self._set_role, user), "row tight nowrap"):
                        with tag("select", "input", name="role", aria_label=f"Role of {user.name}"):
                            for role in sorted(ROLES, key=lambda each: each != user.role):
                                tag("option", "", role.capitalize())
                        tag("button", "btn", "Save", aria_label=f"Save the role: {user.name}")
                    tag("td", "quiet", ABOUT_ROLES[user.role])
                    with tag("td", "end nowrap"):
                        offer = partial(self._offer_password, user)
                        button("Set password", offer, "btn plain", aria_label=f"Set password of {user.name}")
                        offer = partial(self._offer_removal, user)
                        button("Remove", offer, "btn plain", aria_label=f"Remove {user.name}")

    async def _set_role(self, user: User, values: Values) -> None:
        role = cast(Role, values["role"].lower())
        await self._do(
            lambda admin: admin.change_user(user.name, role=role), done=f"{user.name} is now {role}."
        )

    def _offer_removal(self, user: User) -> None:
        text = "They are logged out at once. Their jobs and decisions stay."
        remove = partial(self._do, lambda admin: admin.remove_user(user.name))
        confirm(f"Remove {user.name}?", text, "Remove the user", remove)

    def _offer_new(self) -> None:
        def draw() -> None:
            with field("Name", "Shown beside their decisions"):
                tag("input", "input", name="name", autocomplete="off", required=True, autofocus=True)
            with field("Role"), tag("select", "input", name="role"):
                for role in ROLES:
                    tag("option", "", role.capitalize())
            new_password_field("Password")

        def add(admin: Admin, values: Values) -> None:
            admin.add_user(values["name"], values["password"], cast(Role, values["role"].lower()))

        self._ask("Add a user", "Add", draw, add, "The user is added.")

    def _offer_password(self, user: User) -> None:
        self._ask(
            f"Password of {user.name}",
            "Set it, and end their sessions and tokens",
            partial(new_password_field, "New password"),
            lambda admin, values: admin.change_user(user.name, password=values["password"]),
            f"The password of {user.name} is changed.",
        )

    def _ask(
        self,
        title: str,
        action: str,
        draw: Callable[[], None],
        act: Callable[[Admin, Values], None],
        done: str,
    ) -> None:
        async def submit(values: Values) -> None:
            error.text = ""
            await self._do(lambda admin: act(admin, values), error.set_text, done)
            if not error.text:
                dialog.close()

        dialog, body = modal(title, "narrow")
        with body, form(submit, "stack"):
            draw()
            error = div("notice bad", role="alert")
            tag("button", "btn primary large", action)

    async def _do(
        self, act: Callable[[Admin], None], complain: Callable[[str], object] | None = None, done: str = ""
    ) -> None:
        def work() -> bool:
            act(self.frame.service.admin())
            return True

        if await self.frame.attempt(work, complain) and done:
            self.frame.say(done)
        await self.refresh()
