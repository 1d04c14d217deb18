"""From camera frames to resting dice."""
