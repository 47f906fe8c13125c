"""`render`: a picture of one board, or a booklet of many."""
