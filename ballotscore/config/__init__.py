"""Step 1: an election's YAML file becomes typed models that remember their lines."""
