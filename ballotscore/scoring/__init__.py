"""Step 4: every number, computed from arrays. docs/methods.md defines them."""
