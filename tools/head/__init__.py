"""The built-in character `head`. Lengths are millimetres from the skull's centre: +x its left, +y up, +z ahead."""
