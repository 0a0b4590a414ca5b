"""Whose certificates the commands trust."""

import os
import ssl

import certifi
import httpx
import truststore

from arena.cli.output import BadInput


def trust_for(url: httpx.URL) -> ssl.SSLContext | None:
    """The system's store, with certifi's authorities or those that OpenSSL's variables name."""
    if url.scheme != "https":
        return None
    file = os.environ.get("SSL_CERT_FILE")
    if not file and not os.environ.get("SSL_CERT_DIR"):
        system = truststore.SSLContext(ssl.PROTOCOL_TLS_CLIENT)
        system.load_verify_locations(certifi.where())
        return system
    # The verifiers of Windows and macOS do not accept all that these variables may name.
    context = ssl.create_default_context()
    try:
        if file:
            context.load_verify_locations(file)
    except OSError as error:
        reason = "It has no PEM certificate" if isinstance(error, ssl.SSLError) else error.strerror
        raise BadInput(f"SSL_CERT_FILE names {file}: {reason}. Correct it, or unset it.") from None
    return context


def advice(error: BaseException | None) -> str | None:
    """What to do, if a certificate is the cause of the error."""
    while error and not isinstance(error, ssl.SSLCertVerificationError):
        error = error.__cause__ or error.__context__
    if not error:
        return None
    reason = " ".join(str(getattr(error, "verify_message", error)).split()).rstrip(".")
    return (
        f"its certificate is not trusted ({reason}). If your campus has its own authority, add "
        "that to this computer's certificates, or set SSL_CERT_FILE to its PEM file. Otherwise "
        "check the address and this computer's date, and tell whoever runs the site."
    )
