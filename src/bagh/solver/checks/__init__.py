"""The compiled check of every stored position. It shares no kernel with the solver."""
