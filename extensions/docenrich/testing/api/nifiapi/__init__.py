"""A stand-in for the `nifiapi` package that NiFi gives its Python processors. It needs no Java.

It has NiFi's names and NiFi's quirks. `import docenrich.testing` puts it on the path.
"""
