"""A process group, and the means to build a flow in it."""

import contextlib
import itertools
import uuid

from tests.live.rig.components import Connection, Port, Processor, Service, as_properties, as_text
from tests.live.rig.process import wait_for
from tests.live.rig.rest import RestError
from tests.live.rig.spool import Collector, Feed


class Flow:
    """Leaving a `with` block removes the group. NiFi keeps one Python process of each type for reuse."""

    def __init__(self, nifi, entity):
        self.nifi, self.id = nifi, entity["id"]
        self.path = f"/process-groups/{self.id}"
        self._places = itertools.count()

    def __enter__(self):
        return self

    def __exit__(self, *_):
        self.remove()

    @property
    def rest(self):
        return self.nifi.rest

    def add(self, kind, properties=None, *, name=None, tasks=1, terminate=None, version=None, **config):
        """A stopped processor. `terminate` lists relationships; `config` is as in `Processor.configure`."""
        row, column = divmod(next(self._places), 3)
        position = {"x": column * 600, "y": row * 250}
        found = self.nifi.find_type(kind, version=version)
        offset = self.nifi.log_file.stat().st_size
        entity = self.rest.create(f"{self.path}/processors", name=name or kind, position=position, **found)
        processor = Processor(self, entity)
        if processor.in_python:
            processor.wait_for_code(offset)
            # NiFi validates again only every five seconds, or after a change. A cluster may not be ready for one.
            if not self.nifi.clustered:
                processor.configure()
            processor.wait_until_loaded()
            processor.python_pid()
        if terminate is not None:
            config["autoTerminatedRelationships"] = list(terminate)
        processor.configure(properties, concurrentlySchedulableTaskCount=tasks, **config)
        return processor

    def service(self, kind, properties=None):
        """An enabled controller service, which can be given as a property's value."""
        found = self.nifi.find_type(kind, "controller-service")
        path = f"{self.path}/controller-services"
        return Service(self, self.rest.create(path, properties=as_properties(properties), **found)).enable()

    def connect(self, source, destination, *relationships, **options):
        """By default from `success`, oldest first, with no back pressure. `options` are ConnectionDTO's."""
        settings = {
            "source": {"id": source.id, "groupId": source.group_id, "type": source.kind},
            "destination": {"id": destination.id, "groupId": destination.group_id, "type": destination.kind},
            "backPressureObjectThreshold": 0,
            "backPressureDataSizeThreshold": "0 B",
            "prioritizers": ["org.apache.nifi.prioritizer.FirstInFirstOutPrioritizer"],
        }
        if source.kind == "PROCESSOR":
            settings["selectedRelationships"] = list(relationships or ["success"])
        return Connection(self, self.rest.create(f"{self.path}/connections", **{**settings, **options}))

    def feed(self, destination, **options):
        return Feed(self, destination, **options)

    def collect(self, source, relationship="success"):
        return Collector(self, source, relationship)

    def processors(self):
        found = self.rest.get(f"{self.path}/processors", includeDescendantGroups=True)["processors"]
        return [Processor(self, entity) for entity in found]

    def processor(self, name):
        (found,) = [processor for processor in self.processors() if processor.name == name]
        return found

    def connections(self):
        return [
            Connection(self, entity) for entity in self.rest.get(f"{self.path}/connections")["connections"]
        ]

    def ports(self):
        """The group's input and output ports, by name."""
        flow = self.rest.get(f"/flow{self.path}")["processGroupFlow"]["flow"]
        ports = [Port(self, entity) for entity in flow["inputPorts"] + flow["outputPorts"]]
        return {port.name: port for port in ports}

    def services(self):
        path = f"/flow{self.path}/controller-services"
        found = self.rest.get(path, includeAncestorGroups=False, includeDescendantGroups=True)
        return [Service(self, entity) for entity in found["controllerServices"]]

    def set_parameters(self, values, sensitive=()):
        """Sets values in the group's parameter context, which is made if there is none."""
        context = self._parameter_context()
        if not context:
            context = self.rest.create("/parameter-contexts", name=str(uuid.uuid4()), parameters=[])["id"]
            self.rest.update(self.path, parameterContext={"id": context})
        for processor in self.processors():
            processor.wait_until_loaded()
        path = f"/parameter-contexts/{context}"
        entity = self.rest.get(path)
        known = {p["parameter"]["name"]: p["parameter"] for p in entity["component"]["parameters"]}
        parameters = [
            {"sensitive": name in sensitive, **known.get(name, {}), "name": name, "value": as_text(value)}
            for name, value in values.items()
        ]
        component = {"id": context, "parameters": [{"parameter": parameter} for parameter in parameters]}
        body = {"id": context, "revision": entity["revision"], "component": component}
        path += "/update-requests/" + self.rest.post(f"{path}/update-requests", body)["request"]["requestId"]
        done = wait_for(lambda: (r := self.rest.get(path)["request"])["complete"] and r, "the parameters")
        self.rest.send("DELETE", path)
        if done.get("failureReason"):
            raise RuntimeError(done["failureReason"])

    def enable_services(self):
        self._set_services("ENABLED")

    def problems(self):
        """The validation messages of each processor that has some."""
        return {p.name: messages for p in self.processors() if (messages := p.validate())}

    def start(self):
        """Enables the services and starts everything. Raises if a processor stays invalid."""
        self.enable_services()
        wait_for(lambda: not self.problems(), lambda: f"the flow to be valid: {self.problems()}", 30)
        self.rest.put(f"/flow{self.path}", {"id": self.id, "state": "RUNNING"})

    def stop(self, timeout=180):
        self.rest.put(f"/flow{self.path}", {"id": self.id, "state": "STOPPED"})
        wait_for(lambda: not self.status()["activeThreadCount"], "the flow to stop", timeout)

    def status(self):
        return self.rest.get(f"/flow{self.path}/status", recursive=True)["processGroupStatus"][
            "aggregateSnapshot"
        ]

    def queued(self):
        return self.status()["flowFilesQueued"]

    def empty_queues(self):
        if self.queued():
            self.rest.post(f"{self.path}/empty-all-connections-requests")
            wait_for(lambda: not self.queued(), "the queues to be emptied")

    def bulletins(self):
        board = self.rest.get("/flow/bulletin-board", groupId=self.id)["bulletinBoard"]
        return [entry["bulletin"] for entry in board["bulletins"]]

    def export(self):
        """The flow definition, as the canvas downloads it."""
        return self.rest.get(f"{self.path}/download")

    def remove(self):
        try:
            self.stop(timeout=10)
        except TimeoutError:
            for processor in self.processors():
                self.rest.send("DELETE", f"{processor.path}/threads")
        self._set_services("DISABLED")
        self.empty_queues()
        context = self._parameter_context()
        self.nifi.pythons.release({processor.id for processor in self.processors()})
        self.rest.delete(self.path)
        # An import would otherwise take over the context of the same name, with this test's values.
        if context:
            with contextlib.suppress(RestError):
                self.rest.delete(f"/parameter-contexts/{context}")

    def _parameter_context(self):
        return (self.rest.get(self.path).get("parameterContext") or {}).get("id")

    def _set_services(self, state):
        def others():
            return [found for service in self.services() if (found := service.component())["state"] != state]

        def request():
            self.rest.put(f"/flow{self.path}/controller-services", {"id": self.id, "state": state})
            return not others()

        if others():
            wait_for(request, lambda: f"these services to be {state}: {others()}", 60)
