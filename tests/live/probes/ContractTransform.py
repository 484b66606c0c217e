"""A processor on NiFi's public API that does what the attribute `do` says, and reports what it sees."""

import json
import threading

from nifiapi.componentstate import Scope
from nifiapi.flowfiletransform import FlowFileTransform, FlowFileTransformResult
from nifiapi.properties import (
    DataUnit,
    ExpressionLanguageScope,
    PropertyDependency,
    PropertyDescriptor,
    TimeUnit,
)
from nifiapi.relationship import Relationship

PER_FLOWFILE = ExpressionLanguageScope.FLOWFILE_ATTRIBUTES


def attempt(action, *arguments):
    try:
        return action(*arguments)
    except Exception:
        return "raises"


def report(observed):
    return FlowFileTransformResult("success", contents=json.dumps(observed))


class Unwritable(FlowFileTransformResult):
    def getContents(self):
        raise OSError("no room")


class ContractTransform(FlowFileTransform):
    class Java:
        implements = ["org.apache.nifi.python.processor.FlowFileTransform"]

    class ProcessorDetails:
        version = "1"

    MODE = PropertyDescriptor(name="Mode", description="", default_value="plain")
    HIDDEN = PropertyDescriptor(
        name="Hidden", description="", default_value=7, dependencies=[PropertyDependency(MODE, "special")]
    )
    UNSET = PropertyDescriptor(name="Unset", description="")
    INDEX = PropertyDescriptor(
        name="Index", description="", default_value="${tenant}_docs", expression_language_scope=PER_FLOWFILE
    )
    LITERAL = PropertyDescriptor(name="Literal", description="", default_value="${tenant}")

    def __init__(self, **kwargs):
        self.life = [f"init({', '.join(kwargs)}) logger={self.logger}"]
        self.seen = set()
        self.pair = threading.Barrier(2)

    def getPropertyDescriptors(self):
        return [self.MODE, self.HIDDEN, self.UNSET, self.INDEX, self.LITERAL]

    def getDynamicPropertyDescriptor(self, name):
        return PropertyDescriptor(name, "", dynamic=True)

    def getRelationships(self):
        return [Relationship("success", ""), Relationship("other", "")]

    def onScheduled(self, context):
        self.life.append("scheduled")

    def onStopped(self, context):
        self.life.append("stopped")

    def transform(self, context, flowfile):
        return getattr(self, f"do_{flowfile.getAttribute('do')}")(context, flowfile)

    def do_route(self, context, flowfile):
        attributes = {"added": "new", "changed": "new", "kept": None, "uuid": "mine"}
        return FlowFileTransformResult(
            flowfile.getAttribute("to"), attributes, flowfile.getAttribute("write")
        )

    def do_raise(self, context, flowfile):
        raise ValueError("broken")

    def do_return_text(self, context, flowfile):
        return "success"

    def do_misbehave_once(self, context, flowfile):
        if flowfile.getAttribute("uuid") in self.seen:
            return FlowFileTransformResult("success")
        self.seen.add(flowfile.getAttribute("uuid"))
        return {
            "none": None,
            "relationship": FlowFileTransformResult("nowhere"),
            "number": FlowFileTransformResult("success", {"count": 1}),
            "contents": Unwritable("success", {"half": "done"}),
        }[flowfile.getAttribute("how")]

    def do_life(self, context, flowfile):
        return report(self.life)

    def do_meet(self, context, flowfile):
        return report(self.pair.wait(60))

    def do_read(self, context, flowfile):
        attributes = flowfile.getAttributes()
        observed = {
            "type": type(flowfile.getContentsAsBytes()).__name__,
            "size": flowfile.getSize(),
            "missing": [flowfile.getAttribute("missing"), attributes["missing"], "missing" in attributes],
            "names": sorted(attributes),
            "is a dict": isinstance(attributes, dict),
            "get with default": attempt(attributes.get, "missing", "x"),
            "change": attempt(lambda: attributes.__setitem__("a", "b")),
        }
        reader = flowfile.getContentsAsReader()
        return report({**observed, "lines": [reader.readLine() for _ in range(3)]})

    def do_log(self, context, flowfile):
        log = self.logger
        calls = {
            "warn": lambda: log.warn("careful"),
            "error": lambda: log.error("wrong"),
            "warning": lambda: log.warning("x"),
            "exception": lambda: log.exception("x"),
            "arguments": lambda: log.info("a {}", "b"),
            "number": lambda: log.info(1),
            "python error": lambda: log.error("x", ValueError()),
        }
        return report([name for name, call in calls.items() if attempt(call) == "raises"])

    def do_properties(self, context, flowfile):
        values = {name: context.getProperty(name) for name in ("Mode", "Hidden", "Unset", "Unknown", "Extra")}
        index = context.getProperty(self.INDEX)
        return report(
            {
                **{name: value and [value.getValue(), value.isSet()] for name, value in values.items()},
                "cut": index.evaluateAttributeExpressions(flowfile).getValue(),
                "whole": index.property_value.evaluateAttributeExpressions(
                    flowfile.getAttributes()
                ).getValue(),
                "no attributes": index.property_value.evaluateAttributeExpressions().getValue(),
                "no flowfile": attempt(index.evaluateAttributeExpressions),
                "literal": context.getProperty("Literal").evaluateAttributeExpressions(flowfile).getValue(),
                "dynamic": {d.name: value for d, value in context.getProperties().items() if d.dynamic},
                "own descriptor is a key": self.MODE in context.getProperties(),
            }
        )

    def do_evaluate(self, context, flowfile):
        attributes = flowfile.getAttributes()
        ways = {
            "java": lambda value: value.property_value.evaluateAttributeExpressions(attributes).getValue(),
            "python": lambda value: value.evaluateAttributeExpressions(flowfile).getValue(),
            "millis": lambda value: value.asTimePeriod(TimeUnit.MILLISECONDS),
            "kilobytes": lambda value: value.asDataSize(DataUnit.KB),
        }
        way, texts = ways[flowfile.getAttribute("way")], json.loads(flowfile.getContentsAsBytes())
        return report({text: attempt(way, context.newPropertyValue(text)) for text in texts})

    def do_state(self, context, flowfile):
        manager, scope = context.getStateManager(), Scope.LOCAL
        manager.setState({"a": "1", "b": "2"}, scope)
        first = manager.getState(scope)
        observed = {"replace returns": manager.replace(first, {"a": "3"}, scope)}
        observed["replaced"] = manager.getState(scope).toMap()
        manager.replace(first, {"a": "stale"}, scope)
        observed["after a stale replace"] = manager.getState(scope).toMap()
        observed["snapshot"] = [first.get("a"), first.get("missing"), type(first.getStateVersion()).__name__]
        manager.clear(scope)
        return report({**observed, "cleared": manager.getState(scope).toMap()})
