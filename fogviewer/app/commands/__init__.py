"""What the menus, keys and buttons do: the steps that can fail, take time, or need to ask first."""
