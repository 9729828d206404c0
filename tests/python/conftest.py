import contextlib
import ssl
import subprocess
import textwrap

import pytest

from host import Worker, survey
from servers import Proxy, Site


@pytest.fixture
def stack():
    with contextlib.ExitStack() as stack:
        yield stack


@pytest.fixture
def write(tmp_path):
    """Writes a tool's folder, from a map of file names to text or bytes."""

    def write(files, name="sample"):
        folder = tmp_path / name
        folder.mkdir(exist_ok=True)
        for file, content in files.items():
            (folder / file).parent.mkdir(parents=True, exist_ok=True)
            (folder / file).write_bytes(content if isinstance(content, bytes) else textwrap.dedent(content).encode())
        return folder

    return write


@pytest.fixture
def serve(stack, tmp_path):
    """Surveys a folder and starts a worker on it."""

    def serve(folder, **variables):
        worker = stack.enter_context(Worker("serve", folder, variables=variables, cwd=tmp_path))
        worker.send({"survey": survey(folder)["result"]})
        return worker

    return serve


@pytest.fixture
def run_body(write, serve):
    """Starts a White-Ops tool, the quickest style to load, with the given body for `execute(**kwargs)`."""

    def run_body(body, top="", **variables):
        source = (
            "import asyncio, os, sys\nfrom agent.tools.base import BaseTool\nclass Sample(BaseTool):\n"
            "    name = 'sample'\n    async def execute(self, **kwargs):\n"
            f"{textwrap.indent(textwrap.dedent(body).strip(), ' ' * 8)}\n{textwrap.dedent(top)}"
        )
        return serve(write({"sample.py": source}), **variables)

    return run_body


@pytest.fixture
def site(stack):
    return stack.enter_context(Site())


@pytest.fixture
def proxy(stack):
    return stack.enter_context(Proxy())


@pytest.fixture
def tls_site(stack, tmp_path):
    """A site for `secure.test` and 127.0.0.1, whose `authority` file a client must be told to trust."""

    def make(name, *options):
        command = ["openssl", "req", "-x509", "-newkey", "ec", "-pkeyopt", "ec_paramgen_curve:P-256", "-nodes"]
        command += ["-subj", f"/CN={name}", "-keyout", f"{name}.key", "-out", f"{name}.pem", *options]
        subprocess.run(command, cwd=tmp_path, check=True, capture_output=True)

    make("authority", "-addext", "keyUsage=critical,keyCertSign")
    names = ["-addext", "subjectAltName=DNS:secure.test,IP:127.0.0.1", "-addext", "basicConstraints=CA:FALSE"]
    make("site", "-CA", "authority.pem", "-CAkey", "authority.key", *names)
    tls = ssl.SSLContext(ssl.PROTOCOL_TLS_SERVER)
    tls.load_cert_chain(tmp_path / "site.pem", tmp_path / "site.key")
    site = stack.enter_context(Site(tls))
    site.authority = str(tmp_path / "authority.pem")
    return site
