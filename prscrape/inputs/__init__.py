"""Stage 1: files, folders, streams, archives and URLs become the bytes of single pages."""
