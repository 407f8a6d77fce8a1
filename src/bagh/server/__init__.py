"""HTTP for the app: the API, the pages and the guards around them."""
