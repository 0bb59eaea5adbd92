"""What a pupil's phone shows. None of it needs a kernel or a token."""
