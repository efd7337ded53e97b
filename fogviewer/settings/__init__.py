"""The sections of a scene, each declared once, and the plain maths on them that every other package shares."""
