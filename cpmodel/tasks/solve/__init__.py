"""`solve`: the best grid of a board, the K best, and the certificates and judge cases of an answer."""
