"""A picture of the whole sky: reading it, and the light in it."""
