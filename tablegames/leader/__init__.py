"""Save our Leader, by Richard Smith (2020)."""
