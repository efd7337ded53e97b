"""Levels and props from glTF, GLB and OBJ files, loose or in a zip."""

FORMATS = (".glb", ".gltf", ".obj")  # in order of preference
SUFFIXES = (*FORMATS, ".zip")
