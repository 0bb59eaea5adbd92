"""What outlives a page: the SQLite store, the tables in it, and saves."""
