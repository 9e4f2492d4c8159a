"""The first stage: read files, folders, streams, archives and URLs, and produce the bytes of each page."""
