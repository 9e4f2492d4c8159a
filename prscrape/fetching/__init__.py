"""From the address of a pull request to its whole record: other tabs, and what each page loads later."""
