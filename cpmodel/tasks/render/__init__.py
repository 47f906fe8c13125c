"""`render`: a picture of one board, a booklet of many, or a page in which to play them."""
