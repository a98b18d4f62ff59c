"""The fitting itself. `sl.ridge_path` and its fellows are the public face of these modules."""
