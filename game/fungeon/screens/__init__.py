"""The screens of Fungeon Party: each turns gestures into moves, and the state into a View."""
