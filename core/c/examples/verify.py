"""Verifies what `picnic-pq sign --raw` writes, with Python's ctypes alone.

Usage: python3 verify.py LIBRARY FILE SIGNATURE PUBLIC_KEY [CONTEXT]
"""

import sys
from ctypes import CDLL, POINTER, Structure, byref, c_char_p, c_int, c_size_t, c_uint8
from pathlib import Path

PICNIC_OK = 0
PICNIC_INVALID_SIGNATURE = -1
PICNIC_MAX_PUBLIC_KEY_BYTES = 65


class Bytes(Structure):
    _fields_ = (("data", c_char_p), ("length", c_size_t))


class PublicKey(Structure):
    _fields_ = (("data", c_uint8 * PICNIC_MAX_PUBLIC_KEY_BYTES), ("length", c_size_t))


def view(data: bytes | None) -> Bytes:
    return Bytes(data, len(data or b""))


class Picnic:
    def __init__(self, path: str) -> None:
        self.library = CDLL(path)
        self.library.picnic_import_public_key.argtypes = (POINTER(PublicKey), Bytes)
        self.library.picnic_is_valid.argtypes = (Bytes, Bytes, Bytes, Bytes, POINTER(c_int))
        self.library.picnic_status_text.restype = c_char_p

    def import_public_key(self, file: bytes) -> bytes:
        key = PublicKey()
        status = self.library.picnic_import_public_key(byref(key), view(file))
        if status != PICNIC_OK:
            raise self.failure(status)
        return bytes(key.data[: key.length])

    def is_valid(self, signature: bytes, message: bytes, context: bytes | None, key: bytes) -> bool:
        reason = c_int()
        arguments = map(view, (signature, message, context, key))
        if self.library.picnic_is_valid(*arguments, byref(reason)):
            return True
        if reason.value != PICNIC_INVALID_SIGNATURE:
            raise self.failure(reason.value)
        return False

    def failure(self, status: int) -> ValueError:
        return ValueError(self.library.picnic_status_text(status).decode())


def main(arguments: list[str]) -> int:
    try:
        if len(arguments) not in (4, 5):
            raise ValueError(__doc__)
        picnic = Picnic(arguments[0])
        message, signature, key_file = (Path(path).read_bytes() for path in arguments[1:4])
        context = arguments[4].encode() if len(arguments) == 5 else None
        is_valid = picnic.is_valid(signature, message, context, picnic.import_public_key(key_file))
    except (OSError, ValueError) as error:
        print(error, file=sys.stderr)
        return 2
    print("Valid" if is_valid else "Not valid")
    return 0 if is_valid else 1


if __name__ == "__main__":
    sys.exit(main(sys.argv[1:]))
