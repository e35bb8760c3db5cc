"""Playing batches of fights: in this process, a bot's own, local workers or a cluster."""
