"""The operating system's side: the window, its events and its loop."""
