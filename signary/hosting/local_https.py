"""HTTPS on a local network, without which a phone's browser gives a page no camera."""

import socket
from datetime import UTC, datetime, timedelta
from ipaddress import ip_address
from pathlib import Path

import psutil
from cryptography import x509
from cryptography.hazmat.primitives import hashes, serialization
from cryptography.hazmat.primitives.asymmetric import ec

VALID = timedelta(days=365)


def own_addresses() -> list[str]:
    """Those of the local network come first."""
    found = {
        each.address
        for addresses in psutil.net_if_addrs().values()
        for each in addresses
        if each.family == socket.AF_INET
    }
    return sorted(
        found,
        key=lambda address: (ip_address(address).is_loopback, not address.startswith("192.168."), address),
    )


def certificate_for(addresses: list[str], path: Path) -> str:
    """Keeps a certificate and its key in one file, and returns its fingerprint. It is made anew only when it
    must be, since every device then asks again."""
    names = x509.SubjectAlternativeName(
        [x509.DNSName("localhost"), *(x509.IPAddress(ip_address(each)) for each in addresses)]
    )
    now = datetime.now(UTC)
    certificate = x509.load_pem_x509_certificate(path.read_bytes()) if path.exists() else None
    if (
        not certificate
        or certificate.not_valid_after_utc < now
        or not set(names) <= set(certificate.extensions[0].value)
    ):
        key = ec.generate_private_key(ec.SECP256R1())
        name = x509.Name.from_rfc4514_string("CN=Signary")
        builder = x509.CertificateBuilder(
            name, name, key.public_key(), x509.random_serial_number(), now - timedelta(days=1), now + VALID
        )
        serves = x509.ExtendedKeyUsage([x509.oid.ExtendedKeyUsageOID.SERVER_AUTH])
        certificate = (
            builder.add_extension(names, False).add_extension(serves, False).sign(key, hashes.SHA256())
        )
        pem = serialization.Encoding.PEM
        path.touch(0o600)
        path.write_bytes(
            certificate.public_bytes(pem)
            + key.private_bytes(pem, serialization.PrivateFormat.PKCS8, serialization.NoEncryption())
        )
    return certificate.fingerprint(hashes.SHA256()).hex(" ").upper()
