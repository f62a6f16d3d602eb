"""Who won each race, from a file of results."""
