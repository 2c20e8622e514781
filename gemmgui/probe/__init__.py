"""Files that run in the user's Python, 3.5 and later. The app ships them and never imports them."""
