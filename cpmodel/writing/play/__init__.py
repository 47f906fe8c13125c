"""The page in which boards are played. It is one HTML file, which `page.py` puts together from these parts:

- `page.html` and `page.css` are its frame and its styles.
- `data.py` gives the boards and their primitives, which the page carries as JSON.
- `constraints.js` finds the cells that break a primitive, so the page has no code for any single rule.
- `game.js` keeps a player's entries on one board, with their score and their history.
- `view.js` shows a game, and `controls.js` answers the keyboard and the pointer.
"""
