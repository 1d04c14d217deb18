"""One real device a file, each behind a port."""
