"""What a user can do with their own account."""

from harmonizer.accounts.access import Access
from harmonizer.accounts.credentials import Credentials, NewToken, Token
from harmonizer.accounts.users import User, Users
from harmonizer.errors import Conflict, Forbidden, NotLoggedIn


class Account:
    def __init__(self, access: Access) -> None:
        self._access, self._credentials = access, Credentials(access.database)

    def user(self) -> User:
        if (user := self._access.user()) is None:
            raise Conflict("This server has no logins. Start it with HARMONIZER_REQUIRE_LOGIN=1.")
        return user

    def tokens(self) -> list[Token]:
        return self._credentials.tokens(self.user())

    def new_token(self, label: str) -> NewToken:
        return self._credentials.new_token(self.user(), label)

    def revoke(self, token_id: str) -> None:
        self._credentials.revoke(self.user(), token_id)

    def change_password(self, current: str, new: str) -> None:
        users, name = Users(self._access.database), self.user().name
        try:
            users.verify(name, current, f"the account of {name}")
        except NotLoggedIn as error:
            raise Forbidden("The current password is wrong.") from error
        users.set_password(name, new)
