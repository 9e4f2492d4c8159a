"""The last stage: records become JSON, CSV, Markdown or a terminal's view. Page text stays text in each."""
