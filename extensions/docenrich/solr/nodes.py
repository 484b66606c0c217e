"""Where Solr's nodes are: at given URLs, or wherever ZooKeeper says."""

from __future__ import annotations

import json
import logging
import re
import threading
import time
from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any, Protocol
from urllib.parse import unquote, urlsplit

from docenrich.common import codes as common_codes
from docenrich.common.errors import DocenrichError
from docenrich.common.http import check_url
from docenrich.common.outage import OutageGate
from docenrich.solr import codes

_ZOOKEEPER_HOST = re.compile(r"(?:[\w.-]+|\[[0-9A-Fa-f:.]+\])(?::(\d{1,5}))?")
_NODE_NAME = re.compile(r"(.+:\d+)_(.*)")
_REFRESH_SECONDS = 60.0
_REFRESH_AFTER_FAULT_SECONDS = 2.0


class Nodes(Protocol):
    def urls(self, *, after_fault: bool = False) -> Sequence[str]:
        """Each node's base URL."""


@dataclass(frozen=True)
class FixedNodes:
    bases: tuple[str, ...]

    def urls(self, *, after_fault: bool = False) -> Sequence[str]:
        return self.bases


def parse_urls(location: str) -> tuple[str, ...]:
    """The URLs in a list, also as copied from Solr's admin page. One with no path gets `/solr`."""
    urls = []
    for typed in filter(None, re.split(r"[,\s]+", location)):
        parts = urlsplit(check_url(typed, "Solr Location").replace("/#/", "/"))
        if "@" in parts.netloc or parts.query:
            raise common_codes.INVALID_SETTING(
                "Solr Location cannot hold a password or parameters. Each has a property of its own."
            )
        urls.append(f"{parts.scheme}://{parts.netloc}{parts.path.rstrip('/') or '/solr'}")
    if not urls:
        raise common_codes.INVALID_SETTING("Solr Location is required.")
    return tuple(dict.fromkeys(urls))


def parse_zookeeper(location: str) -> tuple[str, str]:
    """The hosts and the chroot of `zk1:2181,zk2:2181/chroot`."""
    listed, _, chroot = location.strip().partition("/")
    hosts = [host.strip() for host in listed.split(",") if host.strip()]
    matches = [_ZOOKEEPER_HOST.fullmatch(host) for host in hosts]
    if not hosts or "," in chroot or not all(match and int(match[1] or 0) < 65536 for match in matches):
        raise common_codes.INVALID_SETTING(
            "For Cloud, Solr Location is a ZooKeeper string with any chroot at its end, such as "
            "zk1:2181,zk2:2181/solr, or a list of node URLs that start with http:// or https://."
        )
    return ",".join(hosts), f"/{chroot.strip('/')}".rstrip("/")


def node_url(name: str, scheme: str) -> str | None:
    """The URL of a live node, which ZooKeeper names like `host:8983_solr`."""
    match = _NODE_NAME.fullmatch(name)
    return f"{scheme}://{match[1]}/{unquote(match[2])}".rstrip("/") if match else None


class ZooKeeperNodes:
    """Asks now and then over a short connection, so that no session has to be kept alive.

    While ZooKeeper is away the last list serves: Solr itself knows best what it can still do.
    """

    def __init__(self, location: str, *, connect_timeout: float, read_timeout: float, scheme: str) -> None:
        """`scheme` applies where the cluster's properties name none."""
        self._hosts, self._chroot = parse_zookeeper(location)
        self._connect_timeout = connect_timeout
        self._read_timeout = read_timeout
        self._scheme = scheme
        self._lock = threading.Lock()
        self._gate = OutageGate()
        self._known: list[str] = []
        self._asked_at = 0.0

    def urls(self, *, after_fault: bool = False) -> Sequence[str]:
        longest = _REFRESH_AFTER_FAULT_SECONDS if after_fault else _REFRESH_SECONDS
        # Other tasks carry on with the old list while one waits for the new.
        if self._lock.acquire(blocking=not self._known):
            try:
                if not self._known or time.monotonic() - self._asked_at > longest:
                    self._refresh()
            finally:
                self._lock.release()
        return self._known

    def _refresh(self) -> None:
        try:
            with self._gate.attempt():
                self._known = self._ask()
        except DocenrichError:
            if not self._known:
                raise
        self._asked_at = time.monotonic()

    def _ask(self) -> list[str]:
        from kazoo.client import KazooClient
        from kazoo.exceptions import KazooException, NoNodeError

        # kazoo logs every connection attempt, and NiFi would keep each line.
        logging.getLogger("kazoo").setLevel(logging.ERROR)
        where = f"ZooKeeper at {self._hosts}{self._chroot}"
        client = KazooClient(self._hosts, timeout=self._read_timeout, read_only=True)
        try:
            client.start(self._connect_timeout)
            names = client.get_children_async(f"{self._chroot}/live_nodes").get(timeout=self._read_timeout)
            scheme = self._read_scheme(client)
        except NoNodeError:
            raise codes.NO_NODES(f"{where} holds no Solr cluster. Check the chroot.") from None
        except (KazooException, client.handler.timeout_exception, OSError):
            raise codes.NO_NODES(
                f"Cannot read from {where}. Check that it is running and lets anyone read /live_nodes, or "
                "put Solr's node URLs, with http:// or https://, in Solr Location."
            ) from None
        finally:
            client.stop()
            client.close()
        urls = sorted(filter(None, (node_url(name, scheme) for name in names)))
        if not urls:
            raise codes.NO_NODES(f"{where} lists no live Solr node.")
        return urls

    def _read_scheme(self, client: Any) -> str:
        from kazoo.exceptions import NoNodeError

        try:
            content, _ = client.get_async(f"{self._chroot}/clusterprops.json").get(timeout=self._read_timeout)
            scheme = json.loads(content or "{}").get("urlScheme")
        except (NoNodeError, ValueError):
            scheme = None
        return scheme if scheme in ("http", "https") else self._scheme
