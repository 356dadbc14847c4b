"""Keeps a client's certificate fresh, without ever holding up what the client is doing."""

import json
import logging
import time
from contextlib import closing
from http import HTTPStatus
from http.client import HTTPException, HTTPSConnection
from pathlib import Path
from threading import Thread
from urllib.parse import urlsplit

from cryptography import x509

from pinky.keys import is_due
from pinky.model.errors import PinkyError
from pinky.profile import Profile

_TIMEOUT = 5
_RETRY_SECONDS = 3600

_log = logging.getLogger(__name__)
_tried: dict[Path, float] = {}


def keep_fresh(folder: Path, profile: Profile, url: str) -> None:
    """If the certificate is due, renew it on a thread, which the process waits for as it ends."""
    now = time.time()
    if is_due(profile.certificate, now) and now - _tried.get(folder, 0) > _RETRY_SECONDS:
        _tried[folder] = now
        Thread(target=_renew, args=(folder, profile, url), name="Renewal").start()


def _renew(folder: Path, profile: Profile, url: str) -> None:
    try:
        context = profile.ssl_context(folder)
        https = HTTPSConnection(urlsplit(url).netloc, timeout=_TIMEOUT, context=context)
        with closing(https):
            https.request("POST", "/renew")
            response = https.getresponse()
            answer = json.loads(response.read())
        if response.status != HTTPStatus.OK:
            raise PinkyError(answer["error"])
        profile.replace_certificate(
            folder, x509.load_pem_x509_certificate(answer["certificate"].encode())
        )
    except (OSError, HTTPException, ValueError, KeyError, PinkyError) as error:
        # The old one has months left, and whatever else the client does will say what is wrong.
        _log.debug("The certificate in %s was not renewed: %s", folder, error)
