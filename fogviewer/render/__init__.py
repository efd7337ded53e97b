"""Drawing, with OpenGL 3.3."""
