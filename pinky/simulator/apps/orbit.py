"""Orbit, a sign-in: an e-mail address and a password, and then a one-time code."""

from collections.abc import Callable

from pinky.simulator.apps.app import App, System
from pinky.simulator.ui.fonts import Weight
from pinky.simulator.ui.state import TextField
from pinky.simulator.ui.views import CENTER, MUTED, WHITE, View, column, icon, scroller, text
from pinky.simulator.ui.widgets import button, error_text, outcome, page, text_field

_VIOLET = "#6A45E0"


class Orbit(App):
    package = "com.orbit.app"
    name = "Orbit"
    icon = "orbit"
    color = _VIOLET

    EMAIL = "sam@example.com"
    PASSWORD = "correct-horse"
    CODE = "482916"

    def __init__(self, system: System, send_message: Callable[[str, str], None]) -> None:
        super().__init__(system)
        self._send_message = send_message
        self.signed_in = False
        self.email = TextField("Email", limit=254)
        self.password = TextField("Password", password=True, limit=128)
        # As in many real apps, nothing but its words marks this field as a secret.
        self.code = TextField("Verification code", accepts="0123456789", limit=6)
        self._problem = ""

    def first_page(self) -> View:
        if self.signed_in:
            welcome = outcome("check_bold", _VIOLET, "You're signed in", self.EMAIL)
            leave = button("Sign out", self._sign_out, "#ECE6FF", color=_VIOLET, id="sign_out")
            return page(column(welcome, leave, padding=24))
        return self._form(
            "Welcome back",
            "Sign in to your Orbit account",
            text_field(self.email, id="email"),
            text_field(self.password, id="password", submits="Sign in"),
            error_text(self._problem),
            button("Sign in", self._check_password, _VIOLET, id="sign_in"),
        )

    def back(self) -> bool:
        self._problem = ""
        return super().back()

    def _code_page(self) -> View:
        return self._form(
            "Check your phone",
            "Enter the 6-digit code we sent you",
            text_field(self.code, id="otp", submits="Verify"),
            error_text(self._problem),
            button("Verify", self._check_code, _VIOLET, id="verify"),
        )

    def _form(self, title: str, subtitle: str, *controls: View | None) -> View:
        header = column(
            icon("orbit", 48, width=84, height=84, radius=26, color=WHITE, fill=_VIOLET, id="logo"),
            text(title, 28, Weight.BOLD, padding=(0, 14, 0, 0), id="title"),
            text(subtitle, color=MUTED, id="subtitle"),
            gravity=CENTER,
            padding=(0, 0, 0, 14),
            gap=4,
        )
        form = scroller(
            self.scroll,
            header,
            *controls,
            kind="android.widget.ScrollView",
            padding=(24, 48, 24, 16),
            gap=14,
        )
        return page(form, fill="#F8F6FF")

    def _check_password(self) -> None:
        if (self.email.text, self.password.text) != (self.EMAIL, self.PASSWORD):
            self._problem = "That email and password do not match."
            return
        self._problem = ""
        self.password.clear()
        self._send_message(self.name, f"Your Orbit verification code is {self.CODE}.")
        self.go(self._code_page)

    def _check_code(self) -> None:
        self.signed_in = self.code.text == self.CODE
        self._problem = "" if self.signed_in else "That code is not right."
        self.code.clear()
        if self.signed_in:
            self.restart()

    def _sign_out(self) -> None:
        self.signed_in = False
        self.email.clear()
        self.restart()
