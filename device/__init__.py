"""The box: hardware, screens and saves around any game that keeps the contract."""
