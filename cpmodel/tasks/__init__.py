"""What the product does: a module or a folder for each job."""
