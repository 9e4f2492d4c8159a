"""Between records and outputs: merging, filtering, choosing fields and checking what a page showed."""
