"""What the API takes and answers, with no transport. The server and the static site share it."""
