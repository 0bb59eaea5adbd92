"""The sealed box: a lab whose rules are secret. A page is sent counts, and never a rule."""
