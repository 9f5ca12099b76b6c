"""Short, readable likelihood functions. Data comes first, then parameters."""
