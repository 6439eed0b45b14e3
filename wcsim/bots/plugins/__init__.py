"""Running the Python bots that users write. What they import is `wcsim.plugin`."""
