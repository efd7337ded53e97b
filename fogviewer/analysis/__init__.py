"""Questions about a scene: what the fog does at a pixel, why it cannot be seen, and what fog would fit."""
