"""The widgets, drawn anew by imgui for each frame."""
