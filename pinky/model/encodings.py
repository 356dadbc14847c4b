"""Text files as editors and shells save them."""

from codecs import BOM_UTF16_BE, BOM_UTF16_LE


def is_wide(data: bytes) -> bool:
    """Windows PowerShell redirects output as UTF-16."""
    return data.startswith((BOM_UTF16_LE, BOM_UTF16_BE))


def text_of(data: bytes, errors: str = "replace") -> str:
    return data.decode("utf-16" if is_wide(data) else "utf-8-sig", errors)
