"""The Amazon Textract client."""
