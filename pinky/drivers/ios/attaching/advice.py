"""What to tell a person about an iPhone that Pinky cannot use."""

_SIGN = "as docs/phones/webdriveragent.md says"

NO_EXTRA = (
    "iPhones need the `ios` extra. Run `pip install 'pinky[ios]'` where the gateway runs, and "
    "restart it."
)
GREETING = "Pinky is connecting to it."
LOCKED = "The iPhone is locked. Unlock it."
TRUST = (
    "The iPhone does not trust this computer yet. In the “Trust This Computer?” prompt, tap Trust "
    "and enter the passcode."
)
DENIED = (
    "The iPhone was told not to trust this computer. Unplug it, plug it in again and tap Trust."
)
CABLE = "The iPhone does not trust this computer. Connect it with a cable, and tap Trust."
MANAGED = "A management profile on the iPhone forbids this. Ask whoever manages it."
NOT_AN_IPHONE = "This Apple device is no iPhone or iPad. Remove it from Pinky."
TOO_OLD = "The iPhone's iOS is too old. Update it to iOS 15 or later."
DEVELOPER_MODE = (
    "Developer Mode is off. Turn it on in Settings › Privacy & Security › Developer Mode, let the "
    "iPhone restart, unlock it and tap Turn On."
)
IMAGE = (
    "The iPhone needs Apple's developer disk image. Unlock it and run `pinky doctor --fix`, which "
    "downloads the image and has Apple sign it."
)
MOUNTING = "Pinky is fetching the developer disk image and mounting it. Keep the iPhone unlocked."
NOT_MOUNTED = (
    "The developer disk image could not be mounted. Check that the gateway can reach the internet, "
    "unlock the iPhone and run `pinky doctor --fix`."
)
NO_TUNNEL = "Pinky cannot reach the developer's services of iOS 17.0 to 17.3. Update iOS."
NO_PSK = (
    "This Python's TLS library has no pre-shared keys, which an iPhone on Wi-Fi needs. Use the "
    "cable, or run the gateway on Python 3.13 or later, built with OpenSSL."
)
NOT_PAIRED = "The iPhone did not pair: the code was wrong, or it was called off. Start again."
NO_SERVICE = (
    "The iPhone does not offer a service that this needs. It may lack the developer disk image: "
    "run `pinky doctor --fix`."
)
NO_COREDEVICE = "CoreDevice needs iOS 27. Update iOS, or set `ios_backend: auto`."
NO_RUNNER = f"WebDriverAgent is not installed. Sign and install it {_SIGN}."
OFFLOADED = (
    "iOS offloaded WebDriverAgent. Turn off Offload Unused Apps in Settings, and install it again "
    f"{_SIGN}."
)
EXPIRED = f"WebDriverAgent's signature has expired. Sign and install it again {_SIGN}."
UNTRUSTED_RUNNER = (
    "iOS does not accept WebDriverAgent's signature. Trust its developer in Settings › General › "
    f"VPN & Device Management, or sign it again {_SIGN}."
)
UI_AUTOMATION = (
    "The iPhone does not let WebDriverAgent work it. Turn on Settings › Developer › Enable UI "
    "Automation, and enter the passcode if the iPhone asks for it."
)
RUNNER_NEEDS_CABLE = (
    "Before iOS 17.4, WebDriverAgent over Wi-Fi would let anyone on the network work the iPhone. "
    "Connect it with a cable, or update iOS."
)
RUNNER_ENDED = "WebDriverAgent ended as it started. If that goes on, restart the iPhone."
RUNNER_SILENT = (
    "WebDriverAgent started but does not answer. Enter the passcode if the iPhone asks for it; "
    "otherwise restart the iPhone."
)
OFFLINE = (
    "The iPhone does not answer. Plug its cable in again; over Wi-Fi, wake it and check that it is "
    "on this computer's network."
)
GONE = "The iPhone is no longer connected."
DROPPING = "The iPhone may be dropping input, which only restarting it cures: `pinky doctor` tells."
LOOK_FIRST = "Observe before anything else, and do not repeat it blindly."
NOT_IN_USE = "Pinky's connection to the iPhone is paused."

# For what the worker's survey says that a phone needs.
FOR_NEED = {
    "iphone": NOT_AN_IPHONE,
    "unlock": LOCKED,
    "trust": TRUST,
    "denied": DENIED,
    "managed": MANAGED,
    "cable": CABLE,
    "developer_mode": DEVELOPER_MODE,
}
