"""The content of each page. `window.PAGES` names them."""
