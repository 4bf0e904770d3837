"""What every part of the site needs: accounts, site settings and pictures."""
