"""Write Markdown: a transcript of one pull request, or a table of many."""
