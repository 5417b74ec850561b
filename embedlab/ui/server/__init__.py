"""What lasts as long as the server: its start, its owner and its visitors' cookies."""
