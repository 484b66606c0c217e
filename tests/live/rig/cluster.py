"""A NiFi cluster. Its ports bind every interface, so it runs only in a network namespace of its own."""

import contextlib
import fcntl
import socket
import struct
import sys

import httpx
import psutil

from tests.live.rig.nifi import NiFi
from tests.live.rig.process import free_port
from tests.live.rig.rest import RestError

# As a user namespace too, so that it needs no privileges.
IN_A_NEW_NETWORK = ["unshare", "--map-root-user", "--net", sys.executable]
SET_INTERFACE_FLAGS, UP = 0x8914, 1


def bring_up_loopback():
    """A new namespace has loopback alone, and that is down."""
    with socket.socket() as handle:
        fcntl.ioctl(handle, SET_INTERFACE_FLAGS, struct.pack("16sH22x", b"lo", UP))


def connected_nodes(nifi):
    """The cluster's nodes by their web port, as this one sees them."""
    try:
        nodes = nifi.rest.get("/controller/cluster")["cluster"]["nodes"]
    except (RestError, httpx.TransportError):
        return {}
    return {node["apiPort"]: node for node in nodes if node["status"] == "CONNECTED"}


@contextlib.contextmanager
def cluster(nar, zookeeper, size=2):
    """Yields the nodes once all have joined."""
    if (reachable := [name for name, stats in psutil.net_if_stats().items() if stats.isup]) != ["lo"]:
        raise RuntimeError(f"A cluster would listen on {reachable}. Start it under IN_A_NEW_NETWORK.")
    with contextlib.ExitStack() as stack:
        nodes = []
        for _ in range(size):
            nodes.append(NiFi(nar=nar, probes=False, properties=_node_properties(zookeeper, size)))
            stack.callback(nodes[-1].close)
            nodes[-1].launch()
            stack.callback(lambda node=nodes[-1]: print(node.complaints()))
        for node in nodes:
            node.server.wait_until(lambda n=node: len(connected_nodes(n)) == size, "the nodes joined", 600)
        yield nodes


def _node_properties(zookeeper, size):
    return {
        "nifi.cluster.is.node": "true",
        "nifi.cluster.protocol.is.secure": "false",
        "nifi.cluster.protocol.heartbeat.interval": "1 sec",
        "nifi.cluster.protocol.heartbeat.missable.max": 60,
        "nifi.cluster.node.address": "127.0.0.1",
        "nifi.cluster.node.protocol.port": free_port(),
        "nifi.cluster.node.connection.timeout": "60 sec",
        "nifi.cluster.node.read.timeout": "60 sec",
        "nifi.cluster.load.balance.host": "127.0.0.1",
        "nifi.cluster.load.balance.port": free_port(),
        "nifi.cluster.flow.election.max.candidates": size,
        "nifi.cluster.flow.election.max.wait.time": "5 mins",
        "nifi.zookeeper.connect.string": zookeeper,
        "nifi.zookeeper.root.node": "/nifi",
        "nifi.zookeeper.connect.timeout": "30 secs",
        "nifi.zookeeper.session.timeout": "15 secs",
        "nifi.state.management.provider.cluster": "zk-provider",
    }
