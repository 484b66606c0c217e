"""A processor on our base class that does what the attribute `do` says. By default it copies the content."""

import copy
import json
import time

from nifiapi.properties import ExpressionLanguageScope, PropertyDescriptor
from nifiapi.relationship import Relationship

from docenrich.common import calls, codes
from docenrich.nifi.base import RETRY, SUCCESS, Transform
from docenrich.nifi.document import Output


class BaseProbe(Transform):
    class Java:
        implements = ["org.apache.nifi.python.processor.FlowFileTransform"]

    class ProcessorDetails:
        version = "1"
        description = "Exercises the base class."

    TARGET = PropertyDescriptor(
        name="Target",
        description="Evaluated per FlowFile.",
        expression_language_scope=ExpressionLanguageScope.FLOWFILE_ATTRIBUTES,
    )
    properties = [TARGET]
    relationships = [SUCCESS, RETRY, Relationship(name="extra", description="Further outputs.")]
    original_on_failure = True

    def configure(self, settings):
        return settings.template(self.TARGET)

    def process(self, config, document):
        return getattr(self, f"do_{document.attribute('do') or 'copy'}")(config, document)

    def do_copy(self, target, document):
        return Output(document.content(), "application/octet-stream")

    def do_upper(self, target, document):
        calls.record("http://me:secret@127.0.0.1:1/path?key=secret", time.monotonic())
        return Output(
            document.content().upper(), "text/plain", {"target": target(document) or ""}, remove=["gone"]
        )

    def do_attributes(self, target, document):
        copies = {f"copy.{name}": value for name, value in document.attributes().items()}
        return Output(json.dumps(dict(document.attributes())).encode(), "application/json", copies)

    def do_extra(self, target, document):
        return Output(extras=[Output(b"child", "text/plain", {"n": "1"}, "extra")])

    def do_fail(self, target, document):
        raise codes.NOT_TEXT("It is binary.")

    def do_outage(self, target, document):
        raise codes.UNREACHABLE("It is down.")

    def do_bug(self, target, document):
        raise KeyError(document.content())

    def do_break_write(self, target, document):
        """Java cannot open the memory file, after the input has been read through one."""
        session = document._session
        stream = session._bridge.FileInputStream
        content = document.content().upper()
        session._bridge = copy.copy(session._bridge)
        session._bridge.FileInputStream = lambda name: stream(name + "-absent")
        return Output(content, "text/plain")

    def do_no_memory_files(self, target, document):
        """From now on, as on a system other than Linux."""
        self._bridge.shares_memory = False
        return Output()

    def do_no_session(self, target, document):
        """From now on, as on a NiFi whose session cannot be reached."""
        self._bridge = self._jvm = None
        return Output()
