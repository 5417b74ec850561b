"""What runs in the browser, and the static pages that are made from it."""
