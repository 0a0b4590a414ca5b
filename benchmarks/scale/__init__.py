"""How pages and the queue behave on a site with a long past."""
