"""Terminal views. Only this package imports rich, and it never lets rich read page text as markup."""
