"""Reading scans: the in-process engine, the Textract client, and the output formats that they share."""
