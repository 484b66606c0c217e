"""Real Solr on loopback: standalone, or a two-node SolrCloud with its ZooKeeper."""

import base64
import contextlib
import hashlib
import itertools
import json
import os
import shutil
import subprocess
from pathlib import Path

import httpx

from tests.live.rig.java import LIGHT_JVM, java, with_dependencies
from tests.live.rig.process import Server, free_port, wait_for

VERSION = "9.10.1"
FILES = Path(__file__).with_name("solr_files")


class Solr:
    """Standalone Solr, running within a `with` block. Its cores behave like Solr's `_default` configset.

    `login` is a user name and a password. With `tls`, `certificate` is the PEM file to trust.
    """

    def __init__(self, home, *, login=None, tls=False, jvm=LIGHT_JVM):
        self.home, self.login, self.tls, self.jvm = Path(home), login, tls, jvm
        self.ports = [free_port()]
        self.certificate = self.home / "certificate.pem"
        self.stopped = set()
        self._numbers = itertools.count(1)

    def __enter__(self):
        self.home.mkdir(parents=True, exist_ok=True)
        jars = with_dependencies(f"org.apache.solr:solr-test-framework:{VERSION}")
        command = [java(), "-Xmx1g", *self.jvm, f"-Dlog4j2.configurationFile={FILES / 'log4j2.properties'}"]
        command += ["-cp", jars / "*", FILES / "SolrLauncher.java", *self._prepare()]
        self.server = Server(
            command, self.home / "solr.log", cwd=self.home, stdin=subprocess.PIPE, stdout=subprocess.PIPE
        )
        self.pid = self.server.pid
        self.http = httpx.Client(auth=self.login, timeout=180, trust_env=False, verify=False)
        self._await_launcher()
        return self

    def __exit__(self, *_):
        self.http.close()
        self.server.kill()
        self.server.process.stdin.close()
        self.server.process.stdout.close()

    @property
    def urls(self):
        return [f"{'https' if self.tls else 'http'}://127.0.0.1:{port}/solr" for port in self.ports]

    @property
    def url(self):
        """A node that is running."""
        return next(url for node, url in enumerate(self.urls) if node not in self.stopped)

    def create(self):
        """Makes an empty core, and returns its name."""
        name = f"docs{next(self._numbers)}"
        shutil.copytree(FILES / "conf", self.home / name / "conf")
        self.call("admin/cores", action="CREATE", name=name)
        return name

    def properties(self, name):
        """The processor properties that point at a core."""
        return {"Solr Type": "Standard", "Solr Location": f"{self.urls[0]}/{name}"}

    def call(self, path, body=None, **parameters):
        method = "GET" if body is None else "POST"
        reply = self.http.request(method, f"{self.url}/{path}", params=parameters, json=body)
        assert reply.is_success, reply.text
        return reply.json()

    def add(self, name, documents, commit=True):
        self.call(f"{name}/update", list(documents), softCommit=commit)

    def commit(self, name):
        self.call(f"{name}/update", softCommit=True)

    def count(self, name, query="*:*"):
        """How many documents match, after a commit."""
        self.commit(name)
        return self.call(f"{name}/select", q=query, rows=0)["response"]["numFound"]

    def documents(self, name, query="*:*"):
        """The matching documents by id, after a commit, without Solr's own fields."""
        rows = self.count(name, query)
        found = self.call(f"{name}/select", q=query, rows=rows, sort="id asc")["response"]["docs"]
        return [{key: value for key, value in each.items() if not key.startswith("_")} for each in found]

    def stop_node(self, node=0):
        self.stopped.add(node)
        self._command(f"stop {node}")

    def start_node(self, node=0):
        """Starts a stopped node on its old port, and waits until it serves."""
        self._command(f"start {node}")
        self.stopped.discard(node)
        wait_for(self._is_healthy, "Solr to load its cores")

    @contextlib.contextmanager
    def outage(self, node=0):
        self.stop_node(node)
        try:
            yield
        finally:
            self.start_node(node)

    def _is_healthy(self):
        return not any(core.get("isLoading") for core in self.call("admin/cores")["status"].values())

    def _command(self, line):
        self.server.process.stdin.write(f"{line}\n".encode())
        self.server.process.stdin.flush()
        self._await_launcher()

    def _await_launcher(self):
        if self.server.process.stdout.readline() != b"OK\n":
            raise RuntimeError(f"Solr has ended:\n{self.server.log_tail()}")

    def _prepare(self):
        """Fills the home folder, and returns the launcher's arguments."""
        (self.home / "solr.xml").write_text("<solr/>")
        if self.login:
            (self.home / "security.json").write_text(_security_json(*self.login))
        return ["standalone", self.home, self.ports[0], *(self._make_keystore() if self.tls else [])]

    def _make_keystore(self):
        store, password = self.home / "keys.p12", "changeit"
        keytool = [java().with_name("keytool"), "-keystore", store, "-storepass", password, "-alias", "solr"]
        key = ["-genkeypair", "-keyalg", "EC", "-dname", "CN=localhost", "-ext", "SAN=ip:127.0.0.1"]
        for arguments in key, ["-exportcert", "-rfc", "-file", self.certificate]:
            subprocess.run([*keytool, *arguments], check=True, capture_output=True)
        return [store, password]


class SolrCloud(Solr):
    """Two nodes. `zookeeper` is the connection string, chroot included."""

    def __init__(self, home, *, jvm=LIGHT_JVM):
        super().__init__(home, jvm=jvm)
        self.ports.append(free_port())
        self._zookeeper_port = free_port()
        self.zookeeper = f"127.0.0.1:{self._zookeeper_port}/solr"

    def create(self, shards=2, replicas=2):
        """Makes an empty collection, and returns its name."""
        name = f"docs{next(self._numbers)}"
        self.call(
            "admin/collections", action="CREATE", name=name, numShards=shards, replicationFactor=replicas
        )
        return name

    def properties(self, name, zookeeper=True):
        location = self.zookeeper if zookeeper else ",".join(self.urls)
        return {"Solr Type": "Cloud", "Solr Location": location, "Collection": name}

    def _is_healthy(self):
        cluster = self.call("admin/collections", action="CLUSTERSTATUS")["cluster"]
        shards = [shard for each in cluster["collections"].values() for shard in each["shards"].values()]
        states = {replica["state"] for shard in shards for replica in shard["replicas"].values()}
        return states <= {"active"} and len(cluster["live_nodes"]) == len(self.ports)

    def _prepare(self):
        return ["cloud", self.home, FILES / "conf", self._zookeeper_port, *self.ports]


def _security_json(user, password):
    salt = os.urandom(32)
    digest = hashlib.sha256(hashlib.sha256(salt + password.encode()).digest()).digest()
    credential = b" ".join(map(base64.b64encode, [digest, salt])).decode()
    return json.dumps(
        {"authentication": {"class": "solr.BasicAuthPlugin", "credentials": {user: credential}}}
    )
