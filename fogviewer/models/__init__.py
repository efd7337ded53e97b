"""Levels and props from glTF, GLB and OBJ files."""

SUFFIXES = (".gltf", ".glb", ".obj")
