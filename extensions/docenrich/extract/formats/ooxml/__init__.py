"""Word, Excel and PowerPoint from 2007 on: XML parts in a package."""
