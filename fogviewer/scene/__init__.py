"""What a picture is a function of. Nothing here needs OpenGL."""

from fogviewer.scene.scene import Scene

__all__ = ["Scene"]
