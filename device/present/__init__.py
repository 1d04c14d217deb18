"""A View as an OLED picture, an LED frame and sound."""
