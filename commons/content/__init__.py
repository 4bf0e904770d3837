"""What people upload and write: pictures, icons and language names."""
