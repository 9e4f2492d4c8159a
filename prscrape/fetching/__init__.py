"""The fetching of a whole pull request: its tabs, and the content that each tab loads later by script."""
