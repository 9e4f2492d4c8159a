"""The last stage: write records as JSON, CSV, Markdown or a terminal view. Page text is always escaped."""
