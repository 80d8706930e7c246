"""What a host runs: the web server, HTTPS on a local network, backups and S3 storage."""
