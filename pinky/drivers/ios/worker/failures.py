"""Gives each of pymobiledevice3's errors a status."""

from pymobiledevice3 import exceptions as errors

from pinky.drivers.ios.attaching import advice
from pinky.model.errors import Refusal, Status

_SETUP = Status.DEVICE_NEEDS_SETUP
_MEANINGS: tuple[tuple[tuple[type[Exception], ...], Status, str], ...] = (
    (
        (errors.PasswordRequiredError, errors.PasscodeRequiredError),
        Status.DEVICE_LOCKED,
        advice.LOCKED,
    ),
    (
        (
            errors.PairingError,
            errors.NotPairedError,
            errors.NotTrustedError,
            errors.FatalPairingError,
        ),
        _SETUP,
        advice.TRUST,
    ),
    ((errors.MCProtectedError,), _SETUP, advice.MANAGED),
    ((errors.DeveloperModeIsNotEnabledError,), _SETUP, advice.DEVELOPER_MODE),
    ((errors.UserspaceTunnelUnavailableError,), Status.UNSUPPORTED, advice.NO_TUNNEL),
    ((errors.PskCipherNotSupportedError,), _SETUP, advice.NO_PSK),
    ((errors.InvalidServiceError,), _SETUP, advice.NO_SERVICE),
    ((errors.DeviceFeatureNotSupportedError,), Status.UNSUPPORTED, "This iPhone cannot do that."),
    (
        (
            *(errors.MuxException, errors.DeviceNotFoundError, errors.NoDeviceConnectedError),
            *(
                errors.ConnectionTerminatedError,
                errors.NotConnectedError,
                errors.ChannelClosedError,
            ),
            *(errors.InvalidConnectionError, OSError, EOFError),
        ),
        Status.DEVICE_OFFLINE,
        advice.OFFLINE,
    ),
)


def explain(error: Exception) -> Refusal:
    """An error's own text is left out, since it might quote the screen or what was typed."""
    for kinds, status, why in _MEANINGS:
        if isinstance(error, kinds):
            return Refusal(status, why)
    return Refusal(Status.INTERNAL_ERROR, f"Talking to the iPhone failed: {type(error).__name__}.")
