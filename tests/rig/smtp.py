"""Runs aiosmtpd on loopback, and prints each mail as Python's own parser reads it: one JSON object a line."""

import asyncio
import email
import email.policy
import json
import ssl
import sys

from aiosmtpd.smtp import SMTP, AuthResult

port, security, username, password = sys.argv[1:]


class Printer:
    async def handle_RCPT(self, server, session, envelope, address, options):
        if address.startswith("nobody@"):
            return "550 5.1.1 No such user"
        envelope.rcpt_tos.append(address)
        return "250 OK"

    async def handle_DATA(self, server, session, envelope):
        mail = email.message_from_bytes(envelope.content, policy=email.policy.default)
        print(json.dumps({
            "recipients": envelope.rcpt_tos,
            "signedIn": bool(session.authenticated),
            "headers": {name: str(value) for name, value in mail.items()},
            "text": mail.get_content(),
        }), flush=True)
        return "250 OK"


def authenticate(server, session, envelope, mechanism, given):
    return AuthResult(success=(given.login.decode(), given.password.decode()) == (username, password), handled=False)


async def main():
    tls = ssl.SSLContext(ssl.PROTOCOL_TLS_SERVER)
    if security != "none":
        tls.load_cert_chain("identity.pem")
    upgrade = {"tls_context": tls, "require_starttls": True} if security == "starttls" else {}
    server = await asyncio.get_running_loop().create_server(
        lambda: SMTP(Printer(), hostname="localhost", authenticator=authenticate, auth_require_tls=False, **upgrade),
        "127.0.0.1", int(port), ssl=tls if security == "tls" else None)
    await server.serve_forever()


asyncio.run(main())
