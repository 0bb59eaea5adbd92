"""Front ends for Save our Leader."""
