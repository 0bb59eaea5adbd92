"""What a notebook shows: matches and results, drawn as a cell's last line."""
