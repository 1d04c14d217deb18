"""The virtual table: wires under the real drivers, a drawn tray, hands for the bots."""
