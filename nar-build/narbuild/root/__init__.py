"""Modules that are copied to the NAR's root. They must run on a Python that the NAR was not built for."""
