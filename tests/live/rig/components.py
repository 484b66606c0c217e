"""The things on a canvas: processors, ports, controller services and connections."""

import os
import signal

from docenrich.testing import FlowFile
from tests.live.rig.process import wait_for
from tests.live.rig.rest import RestError

STILL_LOADING = (
    "not yet completed initialization",
    "not yet initialized",
    "Initializing runtime environment",
)


def as_text(value):
    if isinstance(value, Component):
        return value.id
    return None if value is None else str(value).lower() if isinstance(value, bool) else str(value)


def as_properties(properties):
    return {getattr(name, "name", name): as_text(value) for name, value in (properties or {}).items()}


class Component:
    collection = ""

    def __init__(self, flow, entity):
        self.flow, self.nifi, self.id = flow, flow.nifi, entity["id"]
        self.name = entity["component"].get("name")
        self.group_id = entity["component"]["parentGroupId"]
        self.path = f"/{self.collection}/{self.id}"

    @property
    def rest(self):
        return self.nifi.rest

    def component(self):
        return self.rest.get(self.path)["component"]


class Port(Component):
    def __init__(self, flow, entity):
        self.kind = entity["component"]["type"]
        self.collection = self.kind.lower().replace("_", "-") + "s"
        super().__init__(flow, entity)


class Service(Component):
    collection = "controller-services"

    def enable(self):
        wait_for(lambda: self.component()["validationStatus"] != "VALIDATING", f"{self.name} to be validated")
        self.rest.set_run_status(self.path, "ENABLED")
        wait_for(lambda: self.component()["state"] == "ENABLED", lambda: f"a service: {self.component()}")
        return self


class Processor(Component):
    collection = "processors"
    kind = "PROCESSOR"

    def __init__(self, flow, entity):
        super().__init__(flow, entity)
        self.type = entity["component"]["type"]
        self.in_python = entity["component"]["bundle"]["artifact"] == "python-extensions"

    def configure(self, properties=None, **config):
        """`config` takes the names of NiFi's ProcessorConfigDTO, such as `penaltyDuration`."""
        self.rest.update(self.path, config={"properties": as_properties(properties), **config})

    def wait_until_loaded(self):
        """A Python processor has no descriptors, and does not know what is sensitive, until it has loaded."""

        def loaded():
            try:
                component = self.component()
            except RestError as error:
                # A cluster cannot merge the answers of a node that has loaded it and one that has not.
                if error.status != 500 or not self.nifi.clustered:
                    raise
                return False
            errors = " ".join(component.get("validationErrors") or [])
            return component["validationStatus"] != "VALIDATING" and not any(
                s in errors for s in STILL_LOADING
            )

        wait_for(loaded, lambda: f"{self.name} to load:\n{self.nifi.server.log_tail()}")

    @property
    def descriptors(self):
        return self.component()["config"]["descriptors"]

    @property
    def relationships(self):
        return sorted(relationship["name"] for relationship in self.component()["relationships"])

    def validate(self):
        """The messages that the canvas shows. None means valid."""
        self.wait_until_loaded()
        return self.component().get("validationErrors") or []

    def start(self):
        wait_for(lambda: not self.validate(), lambda: f"{self.name} to be valid: {self.validate()}", 30)
        self.rest.set_run_status(self.path, "RUNNING")

    def stop(self):
        self.rest.set_run_status(self.path, "STOPPED")
        self._wait_until_idle()

    def run_once(self):
        self.wait_until_loaded()
        self.rest.set_run_status(self.path, "RUN_ONCE")
        wait_for(lambda: self.component()["state"] == "STOPPED", f"{self.name} to run once")
        self._wait_until_idle()

    def status(self):
        return self.rest.get(self.path)["status"]["aggregateSnapshot"]

    def bulletins(self):
        """Dictionaries with `level` and `message`. NiFi keeps the last five of a processor."""
        board = self.rest.get("/flow/bulletin-board", sourceId=self.id)["bulletinBoard"]
        return [entry["bulletin"] for entry in board["bulletins"]]

    def provenance(self, event_type=None):
        """NiFi's events for this processor, oldest first. It indexes them late, so wait for what you expect."""
        terms = {"ProcessorID": {"value": self.id}}
        if event_type:
            terms["EventType"] = {"value": event_type}
        request = {"maxResults": 10_000, "searchTerms": terms, "summarize": False}
        path = (
            "/provenance/"
            + self.rest.post("/provenance", {"provenance": {"request": request}})["provenance"]["id"]
        )
        query = wait_for(lambda: (q := self.rest.get(path)["provenance"])["finished"] and q, "provenance")
        self.rest.send("DELETE", path)
        return sorted(query["results"]["provenanceEvents"], key=lambda event: event["eventId"])

    def state(self, scope="cluster"):
        """A NiFi that is no cluster keeps cluster state locally, and shows it as `local`."""
        state = self.rest.get(f"{self.path}/state")["componentState"]
        entries = (state.get(f"{scope}State") or state.get("localState") or {}).get("state") or []
        return {entry["key"]: entry["value"] for entry in entries}

    def clear_state(self):
        self.rest.post(f"{self.path}/state/clear-requests")

    def python_pid(self):
        kind = self.type.removeprefix("python.")
        return wait_for(lambda: self.nifi.pythons.pid(self.nifi.log_file, self.id, kind), "its Python", 60)

    def kill_python(self):
        """SIGKILL, as from the kernel when memory runs out. Returns once NiFi has loaded the processor again."""
        offset = self.nifi.log_file.stat().st_size
        os.kill(self.python_pid(), signal.SIGKILL)
        self.wait_for_code(offset)
        self.python_pid()

    def wait_for_code(self, offset):
        """Waits until the log, from this offset, says that Python has made the processor."""
        loaded = f"Successfully loaded Python Processor {self.id}"
        wait_for(
            lambda: loaded in self.nifi.log(offset),
            lambda: f"{self.name} to load:\n{self.nifi.complaints(offset)}",
            longest_pause=0.1,
        )

    def _wait_until_idle(self):
        wait_for(lambda: not self.status()["activeThreadCount"], f"{self.name} to stop")


class Connection(Component):
    collection = "connections"

    def count(self):
        """FlowFiles in the queue, with those that its destination is working on."""
        return self.rest.get(self.path)["status"]["aggregateSnapshot"]["flowFilesQueued"]

    def wait(self, count, timeout=180):
        """Waits until the queue holds exactly `count`."""
        wait_for(lambda: self.count() == count, lambda: f"{count} queued, not {self.count()}", timeout)

    def flowfiles(self):
        """The first 100 in the queue, which stay there. A Collector is quicker, and has no such limit."""
        queue = f"/flowfile-queues/{self.id}"
        path = (
            f"{queue}/listing-requests/" + self.rest.post(f"{queue}/listing-requests")["listingRequest"]["id"]
        )
        listing = wait_for(
            lambda: (r := self.rest.get(path)["listingRequest"])["finished"] and r, "a listing"
        )
        self.rest.send("DELETE", path)
        flowfiles = []
        for entry in listing["flowFileSummaries"]:
            path = f"{queue}/flowfiles/{entry['uuid']}"
            node = {"clusterNodeId": entry["clusterNodeId"]} if entry.get("clusterNodeId") else {}
            attributes = self.rest.get(path, **node)["flowFile"]["attributes"]
            content = self.rest.send("GET", f"{path}/content", params=node).content if entry["size"] else b""
            flowfiles.append(FlowFile(content, attributes, penalized=entry["penalized"]))
        return flowfiles
