"""A mock OpenID Connect provider on loopback. It signs in whatever address is typed."""

import json
import time
from contextlib import contextmanager
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from threading import Thread
from urllib.parse import parse_qsl, urlencode, urlsplit

from joserfc import jwt
from joserfc.jwk import RSAKey

FORM = '<form method="post"><input name="email" aria-label="Email"><button>Continue</button></form>'


class Provider(BaseHTTPRequestHandler):
    def do_GET(self):
        issuer = self.server.issuer
        if self.path.startswith("/authorize"):
            self.reply(FORM, {"Content-Type": "text/html"})
        elif self.path == "/keys":
            self.reply(json.dumps({"keys": [self.server.key.as_dict(private=False)]}))
        else:
            paths = {"authorization_endpoint": "authorize", "token_endpoint": "token"}
            urls = {name: f"{issuer}/{path}" for name, path in paths.items()}
            self.reply(json.dumps({"issuer": issuer, "jwks_uri": f"{issuer}/keys", **urls}))

    def do_POST(self):
        form = dict(parse_qsl(self.rfile.read(int(self.headers["Content-Length"])).decode()))
        if self.path == "/token":
            tokens = {"token_type": "Bearer", "access_token": "unused", "id_token": form["code"]}
            self.reply(json.dumps(tokens))
            return
        query, now = dict(parse_qsl(urlsplit(self.path).query)), int(time.time())
        claims = {"iss": self.server.issuer, "aud": query["client_id"], "nonce": query["nonce"]}
        claims |= {"sub": form["email"], "email": form["email"], "iat": now, "exp": now + 3600}
        code = jwt.encode({"alg": "RS256", "kid": "only"}, claims, self.server.key)
        back = f"{query['redirect_uri']}?{urlencode({'code': code, 'state': query['state']})}"
        self.reply("", {"Location": back}, 302)

    def reply(self, body, headers=None, status=200):
        self.send_response_only(status)
        for name, value in (headers or {"Content-Type": "application/json"}).items():
            self.send_header(name, value)
        self.end_headers()
        self.wfile.write(body.encode())


@contextmanager
def running_provider():
    """Yield the issuer's address."""
    with ThreadingHTTPServer(("127.0.0.1", 0), Provider) as server:
        server.issuer = f"http://127.0.0.1:{server.server_port}"
        server.key = RSAKey.generate_key(2048, {"kid": "only"})
        Thread(target=server.serve_forever, daemon=True).start()
        yield server.issuer
        server.shutdown()
