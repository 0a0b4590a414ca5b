"""Writing or uploading a bot, trying it and submitting it."""
