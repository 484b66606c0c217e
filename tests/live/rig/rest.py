"""NiFi's REST API, with its revision numbers taken care of."""

import httpx


class RestError(Exception):
    def __init__(self, response):
        request = response.request
        super().__init__(f"{request.method} {request.url.path}: {response.status_code} {response.text}")
        self.status = response.status_code


class Rest:
    def __init__(self, url):
        self.client = httpx.Client(base_url=f"{url}/nifi-api", timeout=300, trust_env=False)

    def send(self, method, path, **options):
        response = self.client.request(method, path, **options)
        if response.is_error:
            raise RestError(response)
        return response

    def get(self, path, **query):
        return self.send("GET", path, params=query).json()

    def post(self, path, body=None):
        return self.send("POST", path, json=body).json()

    def put(self, path, body):
        return self.send("PUT", path, json=body).json()

    def create(self, path, **component):
        return self.post(path, {"revision": {"version": 0}, "component": component})

    def update(self, path, **component):
        entity = self.get(path)
        return self.put(
            path, {"revision": entity["revision"], "component": {"id": entity["id"], **component}}
        )

    def set_run_status(self, path, state):
        return self.put(f"{path}/run-status", {"revision": self.get(path)["revision"], "state": state})

    def delete(self, path):
        self.send("DELETE", path, params={"version": self.get(path)["revision"]["version"]})
