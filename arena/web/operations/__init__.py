"""The operator's page, the health check and the metrics."""
