"""ngspice checks of the circuits in the component table."""
