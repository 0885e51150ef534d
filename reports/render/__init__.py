"""Sets a document as PDF or HTML, and writes its data files."""
