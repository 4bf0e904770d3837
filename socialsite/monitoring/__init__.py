"""What an operator watches: metrics, and a log line for each request."""
