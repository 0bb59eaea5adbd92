"""Games that bots play many times over, and how sure their results are."""
