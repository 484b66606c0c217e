"""Word, Excel and PowerPoint up to 2003, Outlook messages, and other OLE compound files."""
