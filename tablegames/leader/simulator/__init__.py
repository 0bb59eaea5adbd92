"""One location's interactions (L10-L12), run many times over."""
