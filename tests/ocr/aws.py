"""S3 and STS from moto, and the properties that keep every AWS call on loopback."""

import contextlib
import json
import uuid
from types import SimpleNamespace

import boto3

from tests.corpora import corpus


@contextlib.contextmanager
def moto_server():
    from moto.server import ThreadedMotoServer

    server = ThreadedMotoServer("127.0.0.1", 0, verbose=False)
    server.start()
    try:
        url = "http://{}:{}".format(*server.get_host_and_port())
        yield SimpleNamespace(url=url, s3=boto3.client("s3", "us-east-1", endpoint_url=url))
    finally:
        server.stop()


class Bucket:
    def __init__(self, s3):
        self.s3, self.name = s3, f"scans-{uuid.uuid4().hex}"
        s3.create_bucket(Bucket=self.name)

    def keep_versions(self):
        self.s3.put_bucket_versioning(Bucket=self.name, VersioningConfiguration={"Status": "Enabled"})

    def put(self, key, content):
        """Gives the attributes that ListS3 would."""
        reply = self.s3.put_object(Bucket=self.name, Key=key, Body=content)
        version = {"s3.version": reply["VersionId"]} if "VersionId" in reply else {}
        return {"s3.bucket": self.name, "filename": key, "s3.etag": reply["ETag"].strip('"'), **version}

    def keys(self):
        """Old versions too."""
        return [entry["Key"] for entry in self.s3.list_object_versions(Bucket=self.name).get("Versions", [])]


def connection(textract_server, moto):
    return {
        "Region": "us-east-1",
        "Access Key ID": "testing",
        "Secret Access Key": "testing",
        "Endpoint Override URL": textract_server.url,
        "S3 Endpoint Override URL": moto.url,
        "STS Endpoint Override URL": moto.url,
        "Number of Retries": 0,
    }


def saved_result(name):
    return json.loads(corpus(f"textract/{name}.json").read_bytes())
