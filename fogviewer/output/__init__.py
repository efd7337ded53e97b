"""Writing pictures, arrays and films. Each job is a generator of its progress, and closing it cancels it."""
