"""The system properties and settings that a phone starts with."""

from zlib import crc32

KEYBOARD = "com.google.android.inputmethod.latin/com.android.inputmethod.latin.LatinIME"
SettingsTable = dict[str, dict[str, str]]  # By namespace, then by name.


def system_properties(serial: str, model: str) -> dict[str, str]:
    build = "AP4A.250205.002"
    return {
        "persist.sys.locale": "en-US",
        "persist.sys.timezone": "America/Los_Angeles",
        "ro.boot.serialno": serial,
        "ro.build.characteristics": "nosdcard",
        "ro.build.fingerprint": f"google/tokay/tokay:15/{build}/12821496:user/release-keys",
        "ro.build.id": build,
        "ro.build.type": "user",
        "ro.build.version.release": "15",
        "ro.build.version.sdk": "35",
        "ro.product.brand": "google",
        "ro.product.cpu.abi": "arm64-v8a",
        "ro.product.device": "tokay",
        "ro.product.locale": "en-US",
        "ro.product.manufacturer": "Google",
        "ro.product.model": model,
        "ro.product.name": "tokay",
        "ro.serialno": serial,
        "ro.sf.lcd_density": "420",
        "sys.boot_completed": "1",
    }


def default_settings(serial: str, name: str) -> SettingsTable:
    return {
        "global": {
            "adb_enabled": "1",
            "adb_wifi_enabled": "0",
            "airplane_mode_on": "0",
            "auto_time": "1",
            "bluetooth_on": "1",
            "development_settings_enabled": "1",
            "device_name": name,
            "low_power": "0",
            "mobile_data": "1",
            "stay_on_while_plugged_in": "0",
            "wifi_on": "1",
        },
        "secure": {
            "accessibility_enabled": "0",
            "android_id": f"{crc32(serial.encode()):08x}" * 2,
            "default_input_method": KEYBOARD,
            "lock_screen_show_notifications": "1",
            "night_display_activated": "0",
            "screen_lock": "PIN",  # A real phone keeps this where no shell can read it.
        },
        "system": {
            "accelerometer_rotation": "1",
            "screen_brightness_mode": "1",
            "screen_off_timeout": "30000",
            "sound_effects_enabled": "1",
            "status_bar_show_battery_percent": "1",
            "user_rotation": "0",
            "vibrate_when_ringing": "0",
        },
    }
