"""`wcsim serve`: a page on which a designer changes a number, and watches the answer."""
