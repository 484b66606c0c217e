"""Fakes of the servers that docenrich's processors call, each on a loopback socket."""
