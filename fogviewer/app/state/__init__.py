"""What the window knows, in parts that each own one job. Nothing here draws a widget."""
