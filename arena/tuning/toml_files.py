"""Editing a TOML file's bytes without changing its byte-order mark or its line ends."""

from codecs import BOM_UTF8


def as_text(content: bytes) -> str:
    return content.decode("utf-8-sig").replace("\r\n", "\n")


def encoded_like(original: bytes, text: str) -> bytes:
    if b"\r\n" in original:
        text = text.replace("\n", "\r\n")
    return text.encode("utf-8-sig" if original.startswith(BOM_UTF8) else "utf-8")
