"""A self-signed certificate for 127.0.0.1, in every form that users keep one."""

import datetime
import ipaddress
import ssl

from cryptography import x509
from cryptography.hazmat.primitives import hashes, serialization
from cryptography.hazmat.primitives.asymmetric import ec
from cryptography.hazmat.primitives.serialization import pkcs12

PASSWORD = "store-password"


class Certificate:
    def __init__(self, folder):
        key = ec.generate_private_key(ec.SECP256R1())
        name = x509.Name([x509.NameAttribute(x509.NameOID.COMMON_NAME, "127.0.0.1")])
        now, day = datetime.datetime.now(datetime.timezone.utc), datetime.timedelta(days=1)
        address = x509.SubjectAlternativeName([x509.IPAddress(ipaddress.ip_address("127.0.0.1"))])
        builder = x509.CertificateBuilder(name, name, key.public_key(), 1, now - day, now + day)
        certificate = builder.add_extension(address, critical=False).sign(key, hashes.SHA256())
        locked = serialization.BestAvailableEncryption(PASSWORD.encode())
        self.pem, self.key, self.keystore, self.truststore = (
            folder / name for name in ("cert.pem", "key.pem", "keystore.p12", "truststore.p12")
        )
        self.pem.write_bytes(certificate.public_bytes(serialization.Encoding.PEM))
        self.key.write_bytes(
            key.private_bytes(serialization.Encoding.PEM, serialization.PrivateFormat.PKCS8, locked)
        )
        self.keystore.write_bytes(
            pkcs12.serialize_key_and_certificates(b"key", key, certificate, None, locked)
        )
        trusted = [pkcs12.PKCS12Certificate(certificate, b"trusted")]
        self.truststore.write_bytes(pkcs12.serialize_java_truststore(trusted, locked))

    def server_context(self):
        """For a server that asks for the same certificate from its clients."""
        context = ssl.create_default_context(ssl.Purpose.CLIENT_AUTH, cafile=self.pem)
        context.load_cert_chain(self.pem, self.key, PASSWORD)
        context.verify_mode = ssl.CERT_REQUIRED
        return context
